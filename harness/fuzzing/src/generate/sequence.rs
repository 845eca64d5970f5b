//! Sequences of calls, user input and changes to the DOM.

use serde_json::json;
use webmcp_conform_core::{
    Action, Condition, EntryKind, Handler, JsonText, Key, Position, Scenario, Selector, SelectorPart, Tool,
};
use webmcp_conform_model::{ControlType, Document, Element};
use webmcp_conform_reference::{Reference, selector_of, selects};

use super::tables::{FLAGS, TEXTS};
use super::{Dice, arguments, page};

const FORM_ATTRIBUTES: &[&str] =
    &["toolname", "tooldescription", "tooltitle", "toolautosubmit", "novalidate", "class"];
const CONTROL_ATTRIBUTES: &[&str] =
    &["name", "type", "value", "min", "max", "step", "pattern", "toolparamdescription", "form"];

/// `is_scripted` adds what the model cannot follow, or is not trusted on.
pub(super) fn scenario(dice: &mut Dice<'_, '_>, is_scripted: bool) -> Scenario {
    let mut scenario = Scenario::page(page::tidy(dice));
    let document = Document::parse(&scenario.html).expect("a generated page is small");
    let mut director = Director::new(dice, &document, &scenario, is_scripted);
    scenario.handlers = director.handlers();
    scenario.steps = (0..=director.dice.below(5)).map(|_| director.step()).collect();
    if is_scripted {
        director.unsettle(&mut scenario);
    }
    scenario.derive_needs();
    scenario
}

/// Chooses steps from the page as it loads. One whose target has gone just throws.
pub(super) struct Director<'d, 'u, 'a> {
    pub dice: &'d mut Dice<'u, 'a>,
    document: &'d Document,
    tools: Vec<Tool>,
    calls: usize,
    insertions: usize,
    is_scripted: bool,
}

pub(super) fn is(names: &'static [&str]) -> impl Fn(Element<'_>) -> bool {
    |element| names.contains(&&**element.local_name())
}

fn is_control(test: fn(ControlType) -> bool) -> impl Fn(Element<'_>) -> bool {
    move |element| ControlType::of(element).is_some_and(test)
}

impl<'d, 'u, 'a> Director<'d, 'u, 'a> {
    /// One that goes on after a scenario's steps. `document` is its page.
    pub fn new(
        dice: &'d mut Dice<'u, 'a>,
        document: &'d Document,
        scenario: &Scenario,
        is_scripted: bool,
    ) -> Self {
        let tools = Reference::tools(&scenario.html).unwrap_or_default();
        let calls = scenario.actions().filter(|action| matches!(action, Action::Call { .. })).count();
        Self { dice, document, tools, calls, insertions: 0, is_scripted }
    }

    /// An element of the body that passes the test, or else the first form.
    pub fn target(&mut self, wanted: impl Fn(Element<'_>) -> bool) -> Selector {
        let is_outer = is(&["html", "head", "body"]);
        let found: Vec<_> =
            self.document.elements(false).filter(|element| !is_outer(*element) && wanted(*element)).collect();
        match found.is_empty() {
            true => self.document.forms().next().map_or(SelectorPart::Tag("body").into(), selector_of),
            false => selector_of(self.dice.pick(&found)),
        }
    }

    /// The model follows a user only to controls that take the focus.
    fn can_use(&self, target: &Selector) -> bool {
        let mut found = self.document.elements(false).filter(|element| selects(target, *element));
        found.any(|element| {
            element.is_labelable()
                && !element.is_disabled()
                && !element.has("hidden")
                && !element.has("inert")
        })
    }

    pub fn form(&mut self) -> Selector {
        self.target(is(&["form"]))
    }

    pub fn value(&mut self) -> JsonText {
        JsonText::from(&arguments::any_value(self.dice))
    }

    /// Submissions are always prevented, so that the page stays.
    fn handlers(&mut self) -> Vec<Handler> {
        let handler = |on, when: &[Condition], actions| Handler {
            on,
            target: None,
            when: when.into(),
            once: false,
            actions,
        };
        let response = match self.dice.below(16) {
            0..8 => vec![Action::RespondData {}],
            8..12 => vec![Action::RespondLater {}],
            12 => vec![Action::Respond {
                value: (!self.dice.one_in(4)).then(|| self.value()),
                bare: self.dice.one_in(2),
            }],
            13 => vec![Action::RespondRejected {}],
            14 => vec![Action::RespondCircular {}],
            _ => Vec::new(),
        };
        let mut handlers = vec![
            handler(EntryKind::Submit, &[], vec![Action::PreventDefault {}]),
            handler(EntryKind::Submit, &[Condition::Agent], response),
        ];
        if self.dice.one_in(8) {
            let on = self.dice.pick(&[
                EntryKind::Input,
                EntryKind::Change,
                EntryKind::Submit,
                EntryKind::ToolActivated,
            ]);
            handlers.push(Handler { once: true, ..handler(on, &[], vec![self.script_action()]) });
        }
        handlers
    }

    pub fn step(&mut self) -> Action {
        let is_clickable = |kind: ControlType| {
            matches!(
                kind,
                ControlType::Submit | ControlType::Reset | ControlType::Checkbox | ControlType::Radio
            )
        };
        let is_text = |element: Element<'_>| ControlType::of(element) == Some(ControlType::Text);
        let step = match self.dice.below(32) {
            _ if self.is_scripted && self.calls > 0 && self.dice.one_in(5) => self.unusual_action(),
            0..14 => self.call(),
            _ if self.calls == 0 && self.dice.one_in(2) => self.call(),
            14..22 => self.script_action(),
            22 | 23 => Action::Click { target: self.target(is_control(is_clickable)) },
            24 => Action::ScriptClick { target: self.target(is_control(is_clickable)) },
            25 => {
                Action::Type { target: self.target(is_text), text: self.dice.pick(&["x", "ab", "12"]).into() }
            }
            26 if self.dice.one_in(2) => Action::Press { target: self.target(is_text), key: Key::Enter },
            26 => Action::Press { target: self.target(is_control(is_clickable)), key: Key::Space },
            27 => Action::Abort { call: 1 + self.dice.below(self.calls.max(1)) },
            28 | 29 => Action::Resolve {
                response: 1 + self.dice.below(2),
                value: JsonText::from(&json!(self.dice.below(32))),
            },
            30 if self.dice.one_in(2) => Action::Reject { response: 1 },
            30 => Action::Together { actions: vec![self.script_action(), self.script_action()] },
            _ if self.dice.one_in(3) => Action::UnregisterTool { name: "t".into() },
            _ => Action::RegisterTool { name: "t".into() },
        };
        match &step {
            Action::Click { target }
            | Action::ScriptClick { target }
            | Action::Type { target, .. }
            | Action::Press { target, .. }
                if !self.can_use(target) =>
            {
                self.call()
            }
            _ => step,
        }
    }

    pub fn call(&mut self) -> Action {
        self.calls += 1;
        let tool = if self.tools.is_empty() {
            Tool { name: "t".into(), ..Tool::default() }
        } else {
            self.dice.pick(&self.tools)
        };
        let args = JsonText::from(&arguments::for_schema(self.dice, &tool.input_schema));
        Action::Call { tool: tool.name, args: Some(args), aborted: self.dice.one_in(32) }
    }

    /// What a page's script might do, at any time.
    pub fn script_action(&mut self) -> Action {
        let is_field = is(&["input", "select", "textarea"]);
        match self.dice.below(16) {
            4 if !self.document.elements(false).any(&is_field) => Action::Reset { target: self.form() },
            0..2 => Action::Reset { target: self.form() },
            2..4 => Action::RequestSubmit { target: self.form(), submitter: None },
            4 => Action::SetValue { target: self.target(is_field), value: self.dice.entry(TEXTS).into() },
            5 => Action::SetCustomValidity {
                target: self.target(is_field),
                message: self.dice.pick(&["no", ""]).into(),
            },
            6 => Action::SetText {
                target: self.target(is(&["option", "label"])),
                text: self.dice.entry(TEXTS).into(),
            },
            7 | 8 => Action::Remove { target: self.target(|_| true) },
            9 => Action::Move { target: self.target(|_| true), into: self.target(is(&["form", "fieldset"])) },
            10 | 11 => {
                self.insertions += 1;
                let html = page::fragment(self.dice, 100 * self.insertions);
                let target = self.target(is(if html.starts_with("<option") {
                    &["select"]
                } else {
                    &["form", "fieldset"]
                }));
                let position =
                    [Position::BeforeEnd, Position::AfterBegin, Position::AfterEnd, Position::BeforeBegin];
                Action::Insert { target, html, position: self.dice.pick(&position) }
            }
            _ => self.attribute_change(),
        }
    }

    fn attribute_change(&mut self) -> Action {
        let (target, name) = match self.dice.below(3) {
            0 => (self.form(), self.dice.pick(FORM_ATTRIBUTES)),
            1 => (self.target(is(&["input", "select", "option"])), self.dice.pick(CONTROL_ATTRIBUTES)),
            _ => (self.target(is(&["input", "select", "fieldset", "button"])), self.dice.entry(FLAGS)),
        };
        match self.dice.one_in(3) {
            true => Action::RemoveAttribute { target, name: name.into() },
            false => Action::SetAttribute {
                target,
                value: page::attribute_value(self.dice, name, ""),
                name: name.into(),
            },
        }
    }
}
