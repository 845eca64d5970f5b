//! Variations on the suite's scenarios, which reach corners that chance seldom does.

use webmcp_conform_core::{Action, Scenario};
use webmcp_conform_model::Document;

use super::sequence::Director;
use super::tables::{FLAGS, PROSE};
use super::{Dice, page};
use crate::Input;
use crate::markup::{self, Tag};

const VALUED: &[&str] = &["type", "name", "value", "min", "max", "step", "pattern"];

/// Something is added at the end, which leaves what the case is about in place. With `is_bold`,
/// the markup and the steps are changed too.
pub(super) fn of(dice: &mut Dice<'_, '_>, original: &Scenario, is_bold: bool) -> Input {
    let mut input = Input::from(original.clone());
    let scenario = &mut input.scenario;
    if is_bold {
        scenario.html = with_other_attribute(dice, &scenario.html);
    }
    let Ok(document) = Document::parse(&scenario.html) else { return input };
    if original.steps.is_empty() {
        let end = scenario.html.rfind("</form>").filter(|_| is_bold).unwrap_or(scenario.html.len());
        scenario.html.insert_str(end, &page::fragment(dice, 0));
    } else {
        let step = Director::new(dice, &document, scenario, is_bold).step();
        // The browser's own agent must have the last step.
        let end = scenario.steps.iter().take_while(|step| !matches!(step, Action::AgentCall { .. })).count();
        scenario.steps.insert(if is_bold { dice.below(end + 1) } else { end }, step);
    }
    input
}

fn with_other_attribute(dice: &mut Dice<'_, '_>, html: &str) -> String {
    let mut pieces = markup::split(html);
    let is_part_of_form = |tag: &Tag| {
        ["form", "input", "select", "textarea", "option", "button", "fieldset"].contains(&&*tag.name)
    };
    let mut tags: Vec<_> = markup::tags_mut(&mut pieces).filter(|tag| is_part_of_form(tag)).collect();
    if !tags.is_empty() {
        let tag = tags.swap_remove(dice.below(tags.len()));
        match dice.below(4) {
            0 if !tag.attributes.is_empty() => drop(tag.attributes.remove(dice.below(tag.attributes.len()))),
            0 | 1 => tag.set(dice.entry(FLAGS), ""),
            kind => {
                let name = if kind == 2 { dice.entry(PROSE) } else { dice.pick(VALUED) };
                tag.set(name, page::attribute_value(dice, name, tag.get("type").unwrap_or_default()));
            }
        }
    }
    markup::join(&pieces)
}
