//! Short cuts for a job that confirms in a fresh page whatever it finds.

use serde_json::json;
use webmcp_conform_core::{Action, EntryKind, Observation, Scenario};

use super::{Browser, START_TIMEOUT};
use crate::Api;
use crate::tab::ShortCuts;

impl Browser {
    /// Takes as many short cuts as leave some sample scenarios as they were. After that only
    /// `run_isolated` can convict the implementation.
    pub fn for_screening(mut self) -> Self {
        let choices: &[fn(&mut ShortCuts)] = match self.config.api {
            Api::Polyfill(_) => &[
                |more| more.restarts = true,
                |more| more.hides = true,
                |more| more.hides_steps = more.hides,
                |more| more.keeps_running = true,
                |more| more.hurries = true,
            ],
            _ => {
                &[|more| more.empties = true, |more| more.hides = true, |more| more.hides_steps = more.hides]
            }
        };
        let has_own_tab = self.tab.as_ref().is_some_and(|tab| tab.session.has_two_tabs());
        let mut sound = ShortCuts { has_own_tab, ..ShortCuts::default() };
        if let Some(expected) = self.can_reuse_frame.then(|| self.observe_samples(sound)).flatten() {
            let with = |mut short_cuts, choices: &[fn(&mut ShortCuts)]| {
                choices.iter().for_each(|take| take(&mut short_cuts));
                short_cuts
            };
            // Mostly all of them are sound, and then one try is enough.
            for some in std::iter::once(choices).chain(choices.chunks(1)) {
                let more = with(sound, some);
                if more != sound && self.observe_samples(more).as_ref() == Some(&expected) {
                    sound = more;
                }
            }
        }
        (self.settings.short_cuts, self.is_screening) = (sound, true);
        self
    }

    fn observe_samples(&mut self, short_cuts: ShortCuts) -> Option<Vec<Observation>> {
        self.settings.short_cuts = short_cuts;
        let mut observations = Vec::new();
        for samples in [self.sample_calls(), self.sample_pages()] {
            let answers = self.in_reused_frame(&Vec::from_iter(&samples), START_TIMEOUT).ok()?;
            observations.extend(answers.into_iter().map(|answer| answer.observation));
        }
        Some(observations)
    }

    /// Each has the tool of the one before in another form or place.
    fn sample_pages(&self) -> Vec<Scenario> {
        let form = |name| format!("<form toolname=sample tooldescription=Sample><input name={name}></form>");
        let shadow = format!("<div><template shadowrootmode=open>{}</template></div>", form("c"));
        let page = |html| Scenario { html, steps: Vec::new(), ..self.sample.clone() };
        [form("a"), form("b"), shadow, form("a")].map(page).into()
    }

    /// The first two leave their calls pending, and the second moves the focus.
    fn sample_calls(&self) -> Vec<Scenario> {
        let handlers =
            json!([{ "on": "submit", "actions": [{ "do": "prevent-default" }, { "do": "respond-later" }] }]);
        let handlers = serde_json::from_value(handlers).expect("this is a valid handler");
        let mut review = self.sample.clone();
        review.html = review.html.replace("toolautosubmit", "");
        review.watch.insert(EntryKind::Focus);
        review.steps.extend([Action::ReadFocus {}, Action::ReadActive {}]);
        vec![Scenario { handlers, ..self.sample.clone() }, review, self.sample.clone()]
    }
}
