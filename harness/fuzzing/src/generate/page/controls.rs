//! The controls of a generated page.

use super::Writer;
use crate::generate::tables::{FLAGS, NAMES, PROSE};
use crate::markup::Tag;

impl Writer<'_, '_, '_> {
    pub(super) fn group(&mut self) {
        let (kind, name) = (self.dice.pick(&["radio", "checkbox"]), self.dice.entry(NAMES));
        let member = move |page: &mut Self| {
            let mut tag = page.tag("input");
            tag.set("type", kind);
            tag.set("name", name);
            page.flag(&mut tag, "checked", 4);
            if !page.dice.one_in(8) {
                page.give(&mut tag, "value");
            }
            page.decorate(&mut tag, 4);
            page.html += &tag.to_string();
        };
        let members = move |page: &mut Self| {
            for _ in 0..=page.dice.below(3) {
                match page.dice.below(8) {
                    0..4 => member(page),
                    4..7 => page.label(member),
                    _ => page.fieldset(member),
                }
            }
        };
        if self.dice.one_in(2) { self.fieldset(members) } else { members(self) }
    }

    /// What any control may have.
    fn decorate(&mut self, tag: &mut Tag, odds: usize) {
        while self.dice.one_in(odds) {
            let flag = self.dice.entry(FLAGS);
            self.flag(tag, flag, 1);
        }
        let prose = self.dice.entry(PROSE);
        self.maybe(tag, prose, odds);
        self.maybe(tag, "form", 16);
    }

    pub(super) fn control(&mut self) {
        let name = self.dice.weighted(&[
            (20, "input"),
            (5, "select"),
            (2, "textarea"),
            (2, "button"),
            (1, "output"),
        ]);
        let mut tag = self.tag(name);
        match name {
            "input" if !self.dice.one_in(6) => self.give(&mut tag, "type"),
            "button" if self.dice.one_in(2) => {
                tag.set("type", self.dice.pick(&["submit", "reset", "button", "menu"]))
            }
            "select" => self.flag(&mut tag, "multiple", 3),
            _ => {}
        }
        if !self.dice.one_in(16) {
            self.give(&mut tag, "name");
        }
        let kind = tag.get("type").unwrap_or_default();
        let has_range =
            ["number", "range", "date", "time", "datetime-local", "month", "week"].contains(&kind);
        let (range_odds, text_odds) = if has_range { (2, 16) } else { (32, 5) };
        for attribute in ["min", "max", "step"] {
            self.maybe(&mut tag, attribute, range_odds);
        }
        for (attribute, odds) in
            [("value", 4), ("pattern", text_odds), ("minlength", 24), ("maxlength", 16), ("size", 24)]
        {
            self.maybe(&mut tag, attribute, odds);
        }
        self.decorate(&mut tag, 3);
        match name {
            "input" => self.html += &tag.to_string(),
            "select" => self.element(tag, Self::options),
            _ => self.element(tag, Self::text),
        }
    }

    fn options(&mut self) {
        for _ in 0..self.dice.weighted(&[(10, 2), (10, 3), (6, 1), (1, 0)]) {
            if self.dice.one_in(8) {
                let mut group = self.tag("optgroup");
                self.flag(&mut group, "disabled", 4);
                self.element(group, Self::option);
            } else if self.is_wild_one_in(16) {
                self.wrapper(Self::option);
            } else {
                self.option();
            }
        }
    }

    pub(super) fn option(&mut self) {
        let mut tag = self.tag("option");
        self.maybe(&mut tag, "value", 2);
        self.maybe(&mut tag, "label", 12);
        self.flag(&mut tag, "selected", 5);
        self.flag(&mut tag, "disabled", 12);
        self.element(tag, |page| {
            page.text();
            if page.is_wild_one_in(10) {
                page.wrapper(Self::text);
            }
        });
    }
}
