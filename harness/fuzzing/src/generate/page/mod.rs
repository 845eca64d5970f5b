//! Pages of forms.

mod controls;

use super::Dice;
use super::tables::*;
use crate::markup::Tag;

/// Everything that a parser might be given.
pub(super) fn wild(dice: &mut Dice<'_, '_>) -> String {
    // Most bugs need few elements, and a browser's time goes with their number.
    let budget = dice.weighted(&[(5, 3), (3, 6), (2, 24)]);
    let mut page = Writer { dice, html: String::new(), budget, is_wild: true, next_id: 0 };
    if page.dice.one_in(3) {
        page.html += "<!doctype html>";
    }
    for _ in 0..page.dice.weighted(&[(12, 1), (3, 2), (1, 3)]) {
        page.budget = page.budget.max(2);
        match page.dice.below(10) {
            0..7 => page.form(),
            7 => page.wrapper(Writer::form),
            8 => page.shadow_host(Writer::form),
            _ => page.fieldset(Writer::form),
        }
        if page.dice.one_in(4) {
            page.content();
        }
    }
    page.html
}

/// Well-nested markup in which every element that a step may want has an id of its own.
pub(super) fn tidy(dice: &mut Dice<'_, '_>) -> String {
    let mut page = Writer { dice, html: String::new(), budget: 7, is_wild: false, next_id: 0 };
    page.form();
    if page.dice.one_in(5) {
        page.form();
    }
    if page.dice.one_in(5) {
        page.control();
    }
    page.html
}

/// Tidy markup for a step to insert. Its ids start at `first_id`.
pub(super) fn fragment(dice: &mut Dice<'_, '_>, first_id: usize) -> String {
    let mut page = Writer { dice, html: String::new(), budget: 1, is_wild: false, next_id: first_id };
    match page.dice.below(6) {
        0..3 => page.item(),
        3 => page.option(),
        4 => page.form(),
        _ => page.html += "<div></div>",
    }
    page.html
}

/// One small tidy form, for a script or a frame to add.
pub(super) fn lone_form(dice: &mut Dice<'_, '_>) -> String {
    let mut page = Writer { dice, html: String::new(), budget: 2, is_wild: false, next_id: 900 };
    page.form();
    page.html
}

/// A value that suits an attribute, or nearly does.
pub(super) fn attribute_value(dice: &mut Dice<'_, '_>, name: &str, input_type: &str) -> String {
    let is_temporal = ["date", "time", "datetime-local", "month", "week"].contains(&input_type);
    let table = match name {
        "pattern" if dice.one_in(2) => return dice.joined(PATTERN_PIECES, 6),
        "toolname" if dice.one_in(200) => return "n".repeat(128 + dice.below(2)),
        "pattern" => PATTERNS,
        "toolname" => TOOL_NAMES,
        "name" => NAMES,
        "type" => INPUT_TYPES,
        "id" | "for" | "form" | "shadowrootreferencetarget" => IDS,
        "step" if dice.one_in(3) => STEPS,
        "min" | "max" | "value" if is_temporal => TEMPORALS,
        "value" if ["email", "url", "color"].contains(&input_type) => ADDRESSES,
        "value" if ["number", "range"].contains(&input_type) => NUMBERS,
        "min" | "max" | "step" | "minlength" | "maxlength" | "size" => NUMBERS,
        _ => TEXTS,
    };
    dice.entry(table).into()
}

struct Writer<'d, 'u, 'a> {
    dice: &'d mut Dice<'u, 'a>,
    html: String,
    /// How many more items may be written, which also bounds the depth.
    budget: usize,
    is_wild: bool,
    next_id: usize,
}

impl Writer<'_, '_, '_> {
    fn is_wild_one_in(&mut self, odds: usize) -> bool {
        self.is_wild && self.dice.one_in(odds)
    }

    fn tag(&mut self, name: &str) -> Tag {
        let mut tag = Tag::new(name);
        if self.is_wild {
            self.maybe(&mut tag, "id", 4);
        } else {
            self.next_id += 1;
            tag.set("id", format!("e{}", self.next_id));
        }
        tag
    }

    fn maybe(&mut self, tag: &mut Tag, name: &str, odds: usize) {
        if self.dice.one_in(odds) {
            self.give(tag, name);
        }
    }

    fn give(&mut self, tag: &mut Tag, name: &str) {
        let value = match name {
            "form" | "for" if !self.is_wild => format!("e{}", 1 + self.dice.below(4)),
            _ => attribute_value(self.dice, name, tag.get("type").unwrap_or_default()),
        };
        tag.set(name, value);
    }

    fn flag(&mut self, tag: &mut Tag, name: &str, odds: usize) {
        if self.dice.one_in(odds) {
            tag.set(name, if self.dice.one_in(8) { "false" } else { "" });
        }
    }

    fn element(&mut self, tag: Tag, inside: impl FnOnce(&mut Self)) {
        self.html += &tag.to_string();
        inside(self);
        if !self.is_wild_one_in(16) {
            self.html += &format!("</{}>", tag.name);
        }
    }

    fn text(&mut self) {
        self.html += &self.dice.entry(TEXTS).replace('<', "&lt;");
    }

    fn form(&mut self) {
        let mut tag = self.tag("form");
        for name in ["toolname", "tooldescription"] {
            if !self.dice.one_in(32) {
                self.give(&mut tag, name);
            }
        }
        self.maybe(&mut tag, "tooltitle", 8);
        self.flag(&mut tag, "toolautosubmit", 2);
        self.flag(&mut tag, "novalidate", 4);
        self.element(tag, |page| {
            page.content();
            if !page.is_wild && !page.dice.one_in(8) {
                let button = page.tag("button");
                page.element(button, |page| page.html += "Go");
            }
        });
    }

    fn content(&mut self) {
        for _ in 0..=self.dice.below(4) {
            let Some(rest) = self.budget.checked_sub(1) else { return };
            self.budget = rest;
            self.item();
        }
    }

    fn item(&mut self) {
        match self.dice.below(if self.is_wild { 32 } else { 22 }) {
            0..12 => self.control(),
            12..16 => self.label(Self::control),
            16..19 => self.group(),
            19..21 => self.fieldset(Self::content),
            21 => self.label(Self::text),
            22..26 => self.wrapper(Self::content),
            26 => self.label(Self::content),
            27 => self.shadow_host(Self::content),
            28 => self.form(),
            _ => self.html += self.dice.entry(STRAYS),
        }
    }

    fn wrapper(&mut self, inside: fn(&mut Self)) {
        let name = self.dice.entry(WRAPPERS);
        let mut tag = self.tag(name);
        self.maybe(&mut tag, "name", 16);
        self.flag(&mut tag, "hidden", 16);
        self.element(tag, inside);
    }

    fn shadow_host(&mut self, inside: fn(&mut Self)) {
        let name = self.dice.pick(&["div", "span", "x-host", "p", "label"]);
        let (host, mut template) = (self.tag(name), Tag::new("template"));
        template.set("shadowrootmode", self.dice.pick(&["open", "open", "open", "closed", "OPEN", "none"]));
        self.maybe(&mut template, "shadowrootreferencetarget", 8);
        self.element(host, |page| {
            page.element(template, inside);
            if page.dice.one_in(4) {
                page.content();
            }
        });
    }

    fn fieldset(&mut self, inside: impl FnOnce(&mut Self)) {
        let mut tag = self.tag("fieldset");
        self.maybe(&mut tag, "toolparamdescription", 2);
        self.maybe(&mut tag, "name", 16);
        self.flag(&mut tag, "disabled", 6);
        self.element(tag, |page| {
            for _ in 0..page.dice.weighted(&[(4, 0), (3, 1), (1, 2)]) {
                let inside = if page.dice.one_in(3) { Self::control } else { Self::text };
                page.element(Tag::new("legend"), inside);
            }
            inside(page);
        });
    }

    fn label(&mut self, inside: impl FnOnce(&mut Self)) {
        let mut tag = self.tag("label");
        self.maybe(&mut tag, "for", 3);
        self.element(tag, |page| {
            page.text();
            inside(page);
            if page.is_wild_one_in(4) {
                page.wrapper(Self::text);
            }
        });
    }
}
