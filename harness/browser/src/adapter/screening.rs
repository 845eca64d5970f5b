//! Short cuts for a job that confirms in a fresh page whatever it finds.

use serde_json::json;
use webmcp_conform_core::{Observation, Scenario};

use super::{Browser, START_TIMEOUT};
use crate::Api;
use crate::tab::ShortCuts;

impl Browser {
    /// Takes as many short cuts as leave some sample scenarios as they were. After that only
    /// `run_isolated` can convict the implementation.
    pub fn for_screening(mut self) -> Self {
        let none = ShortCuts::default();
        let choices = match self.config.api {
            Api::Polyfill(_) => {
                let restarts = ShortCuts { restarts: true, ..none };
                let hides = ShortCuts { hides: true, ..restarts };
                vec![ShortCuts { keeps_running: true, ..hides }, hides, restarts]
            }
            _ => vec![ShortCuts { hides: true, empties: true, ..none }, ShortCuts { hides: true, ..none }],
        };
        if let Some(expected) = self.can_reuse_frame.then(|| self.observe_samples(none)).flatten() {
            let sound =
                choices.into_iter().find(|choice| self.observe_samples(*choice).as_ref() == Some(&expected));
            self.settings.short_cuts = sound.unwrap_or(none);
        }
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

    /// The first leaves its call pending.
    fn sample_calls(&self) -> Vec<Scenario> {
        let handlers =
            json!([{ "on": "submit", "actions": [{ "do": "prevent-default" }, { "do": "respond-later" }] }]);
        let handlers = serde_json::from_value(handlers).expect("this is a valid handler");
        vec![Scenario { handlers, ..self.sample.clone() }, self.sample.clone()]
    }
}
