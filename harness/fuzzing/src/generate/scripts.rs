//! What a page may do that the model cannot follow, or is not trusted on.

use serde_json::json;
use webmcp_conform_core::{Action, Capability, EntryKind, Handler, Position, Scenario};

use super::page;
use super::sequence::{Director, is};
use super::tables::TEXTS;
use crate::markup::{self, Tag};

/// `$FORM`, `$FIELD` and `$LABEL` stand for elements, `$TEXT` for a string and `$HTML` for a form's markup.
const SCRIPTS: &[&str] = &[
    r#"$FORM.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true }));"#,
    r#"$FORM.dispatchEvent(new Event("reset", { bubbles: true }));"#,
    r#"$FIELD.dispatchEvent(new Event("invalid"));"#,
    r#"log(HTMLFormElement.prototype.checkValidity.call($FORM));"#,
    r#"document.createTreeWalker($LABEL, NodeFilter.SHOW_TEXT).nextNode()?.appendData($TEXT);"#,
    r#"for (const key of ["value", "checked"]) {
  const field = $FIELD, own = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(field), key);
  if (own) Object.defineProperty(field, key, { ...own, set(value) { log(key); own.set.call(this, value); } });
}"#,
    r#"const host = document.body.appendChild(document.createElement("div"));
await api.settle();
host.attachShadow({ mode: "open" }).innerHTML = $HTML;"#,
    r#"const host = document.createElement("div");
host.attachShadow({ mode: "open" }).innerHTML = $HTML;
await api.settle();
document.body.append(host);"#,
    r#"document.body.appendChild(document.createElement("div")).attachShadow({ mode: "open" }).append($FORM);"#,
    r#"const form = $FORM;
Element.prototype.remove.call(form);
await api.settle();
document.body.append(form);"#,
    r#"document.body.append(Node.prototype.cloneNode.call($FORM, true));"#,
    r#"addEventListener("submit", (event) => { event.preventDefault(); event.stopPropagation(); }, true);"#,
];

impl Director<'_, '_, '_> {
    /// A step or a handler's action.
    pub fn unusual_action(&mut self) -> Action {
        match self.dice.below(8) {
            0 | 1 => Action::Submit { target: self.form() },
            // By now the event is over.
            2 | 3 => Action::Respond { value: Some(self.value()), bare: self.dice.one_in(2) },
            4 => Action::Together { actions: vec![self.script_action(), self.call()] },
            5 => Action::Together { actions: vec![self.call(), self.script_action()] },
            _ => self.script(),
        }
    }

    fn script(&mut self) -> Action {
        let mut source = String::from(self.dice.pick(SCRIPTS));
        let targets = [
            ("$FORM", self.form()),
            ("$FIELD", self.target(is(&["input", "select", "textarea"]))),
            ("$LABEL", self.target(is(&["label", "option"]))),
        ];
        let elements = targets.map(|(mark, target)| (mark, format!("api.find({})", json!(target))));
        let texts = [("$TEXT", self.dice.entry(TEXTS).into()), ("$HTML", page::lone_form(self.dice))];
        for (mark, code) in
            elements.into_iter().chain(texts.map(|(mark, text)| (mark, json!(text).to_string())))
        {
            source = source.replace(mark, &code);
        }
        Action::Script { source }
    }

    /// Makes one thing about a finished scenario unusual, or none.
    pub fn unsettle(&mut self, scenario: &mut Scenario) {
        let on = |on, actions| Handler { on, target: None, when: Vec::new(), once: false, actions };
        let respond = Action::Respond { value: Some(self.value()), bare: false };
        match self.dice.below(24) {
            0..3 => scenario.handlers.push(on(EntryKind::Reset, vec![Action::PreventDefault {}])),
            // Before the event is cancelled, or a second time.
            3 => scenario.handlers.insert(0, on(EntryKind::Submit, vec![respond])),
            4 | 5 => scenario.handlers.push(on(EntryKind::Submit, vec![respond])),
            6 | 7 => {
                let event = self.dice.pick(&[
                    EntryKind::Submit,
                    EntryKind::Input,
                    EntryKind::Invalid,
                    EntryKind::Focus,
                ]);
                scenario.handlers.push(Handler { once: true, ..on(event, vec![self.unusual_action()]) });
            }
            8 => {
                scenario.handlers.clear();
                scenario.watch.insert(EntryKind::Request);
                scenario.html = self.with_destinations(&scenario.html);
            }
            9 | 10 => scenario.steps.insert(0, self.script()),
            11 if self.dice.one_in(3) => {
                let mut frame = Tag::new("iframe");
                frame.set("srcdoc", page::lone_form(self.dice));
                let (target, html) = (self.form(), format!("{frame}</iframe>"));
                scenario.steps.insert(0, Action::Insert { target, html, position: Position::AfterEnd });
                scenario.needs.insert(Capability::Frames);
            }
            _ => {}
        }
    }

    fn with_destinations(&mut self, html: &str) -> String {
        let mut pieces = markup::split(html);
        for form in markup::tags_mut(&mut pieces).filter(|tag| tag.name == "form") {
            form.set("action", "/go");
            form.set("method", self.dice.pick(&["get", "post"]));
        }
        markup::join(&pieces)
    }
}
