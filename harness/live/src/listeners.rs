//! Listeners for tool events that will never fire.

use serde::Deserialize;
use webmcp_conform_check::running::{DEAD_LISTENER, Observed, Subject, quoted};

const EVENTS: [&str; 2] = ["toolactivated", "toolcancel"];
/// Other things in a page have tools that change, so only on `modelContext` is a slip for this one certain.
const CHANGE: &str = "toolchange";

/// One document's listeners for events whose names start like a tool event's.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Listeners {
    listeners: Vec<Listener>,
    /// Whether tool events fire on `modelContext`. Older implementations fire them on `window`.
    context_has_events: bool,
}

#[derive(PartialEq, Deserialize)]
struct Listener {
    #[serde(rename = "type")]
    event: String,
    on: Target,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Target {
    Window,
    Document,
    ModelContext,
    Form,
}

impl Listener {
    /// The tool event that it is for, or is a slip for.
    fn intended(&self) -> Option<&'static str> {
        let written = self.event.to_lowercase().replace(['-', '_', ':'], "");
        let written = written.strip_prefix("on").unwrap_or(&written);
        let is_meant = |known: &&str| written.starts_with(known) || strsim::osa_distance(known, written) <= 2;
        let mut known = EVENTS.into_iter().chain((self.on == Target::ModelContext).then_some(CHANGE));
        // `tooldeactivated` is as near to `toolactivated` as a slip, and means its opposite.
        known.find(is_meant).filter(|_| !written.starts_with("toolde"))
    }
}

impl Listeners {
    /// A page that also listens where the event does fire is only catering for other browsers.
    pub fn dead(&self) -> Vec<Observed> {
        let fires_on =
            |target| target == Target::ModelContext || (target == Target::Window && !self.context_has_events);
        let is_heard = |event| self.listeners.iter().any(|other| other.event == event && fires_on(other.on));
        let mut found = Vec::new();
        for listener in &self.listeners {
            let Some(intended) = listener.intended().filter(|intended| !is_heard(*intended)) else {
                continue;
            };
            let event = quoted(&listener.event);
            let message = match listener.on {
                _ if listener.event != intended => {
                    format!("no event is named {event}, so its listener never runs")
                }
                Target::Window => {
                    format!("{event} does not fire on `window` in this browser, so its listener never runs")
                }
                Target::Document => {
                    format!("{event} does not fire on `document`, so its listener never runs")
                }
                Target::Form | Target::ModelContext => {
                    format!("{event} does not fire on a form, so its listener never runs")
                }
            };
            let help = format!(
                "listen for `{intended}` on `document.modelContext`, and on `window` only where that has no `on{intended}`"
            );
            let observed = Observed { rule: DEAD_LISTENER, subject: Subject::Page, message, help };
            if !found.contains(&observed) {
                found.push(observed);
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn dead(context_has_events: bool, listeners: &[(&str, &str)]) -> usize {
        let listeners: Vec<_> =
            listeners.iter().map(|(event, on)| json!({ "type": event, "on": on })).collect();
        let page = json!({ "listeners": listeners, "contextHasEvents": context_has_events });
        serde_json::from_value::<Listeners>(page).unwrap().dead().len()
    }

    #[test]
    fn window_is_wrong_only_where_the_events_have_moved() {
        assert_eq!(dead(true, &[("toolactivated", "window"), ("toolactivated", "window")]), 1);
        assert_eq!(dead(false, &[("toolactivated", "window")]), 0);
        assert_eq!(dead(true, &[("toolactivated", "window"), ("toolactivated", "modelContext")]), 0);
        assert_eq!(dead(false, &[("toolcancel", "document"), ("toolactivated", "form")]), 2);
    }

    #[test]
    fn slips_are_told_from_other_events() {
        for slip in [
            "toolcanceled",
            "toolcancelled",
            "toolCancel",
            "tool-activated",
            "toolactivate",
            "ontoolcancel",
            "toolschanged",
        ] {
            assert_eq!(dead(true, &[(slip, "modelContext")]), 1, "{slip}");
        }
        for other in ["tooltipshow", "toolbarchange", "toolchanged", "toolselected", "tooldeactivated"] {
            assert_eq!(dead(true, &[(other, "window")]), 0, "{other}");
        }
    }
}
