//! Making plain the names and values that the markup and the calls must agree on.

use serde_json::Value;
use webmcp_conform_core::{Action, JsonText};

use super::Reducer;
use crate::Probe;
use crate::markup::{self, Piece};

pub(super) fn simplify(reducer: &mut Reducer<'_>) {
    let mut shared: Vec<(String, &[&str])> = Vec::new();
    for step in &reducer.best.scenario.steps {
        let Action::Call { tool, args: Some(args), .. } = step else { continue };
        shared.push((tool.clone(), &["t", "u"]));
        for (name, value) in args.value().as_object().into_iter().flatten() {
            shared.push((name.clone(), &["a", "b"]));
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            shared.extend(items.iter().filter_map(Value::as_str).map(|text| (text.into(), &["x", "y"][..])));
        }
    }
    for (old, plain) in shared {
        let _ = plain.iter().any(|new| *new == old || reducer.edit(|probe| replace(probe, &old, new)));
    }
}

fn replace(probe: &mut Probe, old: &str, new: &str) {
    let swap = |text: &mut String| {
        if text.trim() == old.trim() {
            *text = new.into();
        }
    };
    let mut pieces = markup::split(&probe.scenario.html);
    for piece in &mut pieces {
        match piece {
            Piece::Tag(tag) => tag
                .attributes
                .iter_mut()
                .filter(|(name, _)| name == "value" || name.ends_with("name"))
                .for_each(|(_, value)| swap(value)),
            Piece::Other(text) => swap(text),
        }
    }
    probe.scenario.html = markup::join(&pieces);
    let (old, new) = (Value::from(old).to_string(), Value::from(new).to_string());
    for step in &mut probe.scenario.steps {
        if let Action::Call { tool, args: Some(args), .. } = step {
            swap(tool);
            if let Ok(swapped) = serde_json::from_str::<Value>(&args.value().to_string().replace(&old, &new))
            {
                *args = JsonText::from(&swapped);
            }
        }
    }
}
