//! What each action of a scenario does to the model's page.

use serde_json::json;
use webmcp_conform_core::{Action, Fact, JsonText, Key, Position, Selector};
use webmcp_conform_model::page::{self, EventId, Exception, Page, PromiseId, Response};
use webmcp_conform_model::{ControlType, NodeId};

use crate::entries;
use crate::script::Script;
use crate::selecting::{find, label};

fn numbered<T: Copy>(list: &[T], number: usize) -> Result<T, Exception> {
    list.get(number.wrapping_sub(1)).copied().ok_or(Exception::NotFoundError)
}

/// A form's method throws on any other element.
fn find_form(page: &Page, target: &Selector) -> Result<NodeId, Exception> {
    Some(find(page, target)?)
        .filter(|id| &**page.element(*id).local_name() == "form")
        .ok_or(Exception::TypeError)
}

fn find_control(page: &Page, target: &Selector) -> Result<NodeId, Exception> {
    Some(find(page, target)?)
        .filter(|id| ControlType::of(page.element(*id)).is_some())
        .ok_or(Exception::TypeError)
}

impl Script {
    pub(super) fn act(
        &self,
        page: &mut Page,
        action: &Action,
        event: Option<EventId>,
    ) -> Result<(), Exception> {
        match action {
            Action::Call { tool, args, aborted } => {
                let mut state = self.state.borrow_mut();
                let call = state
                    .seen_tools
                    .contains(tool)
                    .then(|| page.call(tool, args.as_ref().map(JsonText::value), *aborted));
                state.calls.push(call);
            }
            Action::Abort { call } => {
                numbered(&self.state.borrow().calls, *call)?.into_iter().for_each(|id| page.abort(id))
            }

            Action::Click { target } => {
                page.click(
                    Some(find(page, target)?)
                        .filter(|id| page.is_rendered(*id))
                        .ok_or(Exception::NotFoundError)?,
                );
            }
            Action::Type { target, text } => page.type_text(find(page, target)?, text),
            Action::Press { target, key } => page.press(find(page, target)?, *key == Key::Enter),

            Action::ScriptClick { target } => page.script_click(find(page, target)?),
            Action::Reset { target } => page.reset(find_form(page, target)?),
            Action::Submit { target } => page.submit(find_form(page, target)?),
            Action::RequestSubmit { target, submitter } => {
                let submitter = submitter.as_ref().map(|button| find(page, button)).transpose()?;
                page.request_submit(find_form(page, target)?, submitter)?;
            }
            Action::SetValue { target, value } => page.set_value(find_control(page, target)?, value)?,
            Action::SetCustomValidity { target, message } => {
                page.set_custom_validity(find_control(page, target)?, message)
            }

            Action::SetAttribute { target, name, value } => {
                page.set_attribute(find(page, target)?, name, Some(value))
            }
            Action::RemoveAttribute { target, name } => page.set_attribute(find(page, target)?, name, None),
            Action::SetText { target, text } => page.set_text(find(page, target)?, text),
            Action::Remove { target } => page.remove(find(page, target)?),
            Action::Move { target, into } => page.append(find(page, into)?, find(page, target)?)?,
            Action::Insert { target, html, position } => {
                page.insert(find(page, target)?, position_in_model(*position), html);
                self.attach(page);
            }

            Action::RegisterTool { name } => page.register_tool(name, "imperative")?,
            Action::UnregisterTool { name } => page.unregister_tool(name),

            Action::PreventDefault {} => event.into_iter().for_each(|event| page.prevent_default(event)),
            Action::Respond { value, .. } => {
                self.respond_now(
                    page,
                    value.as_ref().map_or(Response::Undefined, |json| Response::Value(json.value())),
                )?;
            }
            Action::RespondData {} => {
                self.respond_now(page, Response::Value(json!(entries::data(page, self.last_submit()?))))?
            }
            Action::RespondCircular {} => self.respond_now(page, Response::Unserializable)?,
            Action::RespondRejected {} => self.respond_now(page, Response::Rejected)?,
            Action::RespondLater {} => {
                let promise = page.promise();
                self.state.borrow_mut().responses.push(promise);
                page.respond_with(self.last_submit()?, promise)?;
            }
            Action::Resolve { response, value } => {
                page.settle_promise(self.response(*response)?, Response::Value(value.value()))
            }
            Action::Reject { response } => page.settle_promise(self.response(*response)?, Response::Rejected),

            Action::ReadTools {} => self.add(Fact::Tools { tools: entries::tools(page) }),
            Action::ReadValues {} => self.add(Fact::Values { values: entries::values(page) }),
            Action::ReadActive {} => self.add(Fact::Active(entries::active(page))),
            Action::ReadFocus {} => {
                let target = page.focused().map_or("body".into(), |id| label(page.element(id)));
                self.add(Fact::Focused { target: Some(target) });
            }

            Action::Together { actions } => {
                actions.iter().for_each(|action| self.perform(page, action, event))
            }
            _ => page.give_up("the model cannot do this here"),
        }
        Ok(())
    }

    fn last_submit(&self) -> Result<EventId, Exception> {
        self.state.borrow().last_submit.ok_or(Exception::NotFoundError)
    }

    fn response(&self, number: usize) -> Result<PromiseId, Exception> {
        numbered(&self.state.borrow().responses, number)
    }

    fn respond_now(&self, page: &mut Page, response: Response) -> Result<(), Exception> {
        if matches!(&response, Response::Value(value) if !self.allowance.admits(value)) {
            return Ok(());
        }
        let promise = page.promise();
        page.settle_promise(promise, response);
        page.respond_with(self.last_submit()?, promise)
    }
}

fn position_in_model(position: Position) -> page::InsertPosition {
    match position {
        Position::BeforeBegin => page::InsertPosition::BeforeBegin,
        Position::AfterBegin => page::InsertPosition::AfterBegin,
        Position::BeforeEnd => page::InsertPosition::BeforeEnd,
        Position::AfterEnd => page::InsertPosition::AfterEnd,
    }
}
