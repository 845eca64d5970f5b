//! A badge for each level of each run, as SVG and for shields.io's endpoint.

use askama::Template;
use serde_json::json;

use crate::report::Column;

#[derive(Template)]
#[template(path = "badge.svg")]
pub struct Badge {
    /// Without an extension.
    pub path: String,
    pub label: String,
    pub message: String,
    colour: &'static str,
}

pub fn for_column(column: &Column<'_>) -> [Badge; 3] {
    column.scores.levels.map(|(level, score)| Badge {
        path: format!("badges/{}/{level}", column.run.slug),
        label: format!("WebMCP {level}"),
        message: match column.run.flags.first() {
            Some(flag) => format!("{score}, {}", flag.label()),
            None => score.to_string(),
        },
        colour: match score.percent() {
            Some(100) => "1a7f37",
            Some(80..) => "4d7c0f",
            Some(50..) => "9a6700",
            Some(_) => "c2410c",
            None => "6e7781",
        },
    })
}

impl Badge {
    pub fn svg(&self) -> askama::Result<String> {
        self.render()
    }

    pub fn shields_json(&self) -> String {
        json!({"schemaVersion": 1, "label": self.label, "message": self.message, "color": self.colour})
            .to_string()
    }
}

/// Roughly the pixels that 11px Verdana takes; `textLength` makes any font fit them.
fn width(text: &str) -> usize {
    let pixels = |c| match c {
        'i' | 'l' => 3,
        ' ' | ',' | 'f' | 't' => 4,
        '/' | 'r' => 5,
        'M' | 'W' | 'm' => 10,
        '%' => 12,
        _ => 7,
    };
    text.chars().map(pixels).sum()
}
