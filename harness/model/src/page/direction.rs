//! The direction that `dirname` submits.

use html5ever::local_name;
use icu_properties::CodePointMapData;
use icu_properties::props::BidiClass;

use super::Page;
use crate::Element;

/// The `dir` of an HTML element, if it has one of the three keywords.
fn stated(element: Element<'_>) -> Option<&str> {
    let is_keyword = |dir: &&str| ["ltr", "rtl", "auto"].iter().any(|known| dir.eq_ignore_ascii_case(known));
    element.html_name().and(element.attribute("dir")).filter(is_keyword)
}

/// The direction of the first character that has one.
fn of_text(text: &str) -> &'static str {
    let strong = text.chars().find_map(|c| match CodePointMapData::<BidiClass>::new().get(c) {
        BidiClass::LeftToRight => Some("ltr"),
        BidiClass::RightToLeft | BidiClass::ArabicLetter => Some("rtl"),
        _ => None,
    });
    strong.unwrap_or("ltr")
}

fn lends_its_text(element: Element<'_>) -> bool {
    let is_apart = matches!(
        element.html_name(),
        Some(&local_name!("bdi") | &local_name!("script") | &local_name!("style") | &local_name!("textarea"))
    );
    !is_apart && stated(element).is_none()
}

impl Page {
    /// As Chromium has it: the nearest `dir` in the control's own tree, in the case it was written in.
    pub(super) fn direction<'d>(&self, control: Element<'d>) -> &'d str {
        if control.is(local_name!("input")) && control.has_keyword("type", "tel") && stated(control).is_none()
        {
            if control.has("dir") {
                self.give_up("browsers differ on the direction of a telephone number with an unknown `dir`");
            }
            return "ltr";
        }
        let mut outward = std::iter::once(control).chain(control.ancestors());
        match outward.find_map(|element| Some((element, stated(element)?))) {
            None => "ltr",
            Some((_, dir)) if !dir.eq_ignore_ascii_case("auto") => dir,
            Some((element, _)) if element == control => of_text(&self.value(control.id())),
            Some((element, _)) => {
                let is_slot = |inner: Element<'_>| inner.is(local_name!("slot"));
                if is_slot(element) || element.descendants().any(is_slot) {
                    self.give_up("the model does not follow a direction through slots");
                }
                of_text(&element.text_entering(lends_its_text))
            }
        }
    }
}
