//! `run --github`: unexpected results as annotations of a GitHub Actions job.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use anyhow::Result;
use webmcp_conform::{CaseResult, Expectations, Results, Suite, failure};

use super::{console, ranking};

/// The job's log. The runner obeys any line that starts with `::`, and a case's page or an
/// implementation's message could hold one, so commands are off until the annotations are due.
pub struct Log {
    resume: String,
}

impl Log {
    pub fn start() -> Result<Self> {
        let resume = format!("{:016x}", RandomState::new().hash_one(0));
        console::say(format!("::stop-commands::{resume}")).map(|()| Self { resume })
    }

    /// One annotation for each cause of failure, since GitHub shows only ten, then one on each
    /// line of the expectations file that no longer holds.
    pub fn annotate(
        self,
        suite: &Suite,
        results: &Results,
        expectations: &Expectations,
        file: Option<&Path>,
    ) -> Result<()> {
        console::say(format!("::{}::", self.resume))?;
        let surprises =
            results.cases.iter().filter_map(|result| Some((result, expectations.surprise(result)?)));
        let (listed, new): (Vec<_>, Vec<_>) =
            surprises.partition(|(result, _)| expectations.for_case(&result.id).is_some());
        let failures: Vec<&CaseResult> = new.iter().map(|(result, _)| *result).collect();
        for cause in ranking::rank(results, &failures) {
            let first = cause.cases[0];
            let details =
                failure::explain(first, &suite.rules[&first.rule], &results.rerun_command(&first.id));
            error(&[("title", &cause.heading())], &format!("{}\n{details}", first.id))?;
        }

        let file = file.map(|file| file.display().to_string()).unwrap_or_default();
        let lines = expectations.lines();
        let unknown =
            expectations.unknown_ids(suite).into_iter().map(|id| (id, "the suite has no such case"));
        for (id, message) in listed.iter().map(|(result, why)| (&*result.id, &**why)).chain(unknown) {
            let line = lines.get(id).unwrap_or(&1).to_string();
            error(&[("file", &file), ("line", &line), ("title", id)], message)?;
        }
        Ok(())
    }
}

fn error(properties: &[(&str, &str)], message: &str) -> Result<()> {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |(name, value): &(&str, &str)| {
        format!("{name}={}", escape(value).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties: Vec<_> = properties.iter().map(property).collect();
    console::say(format!("::error {}::{}", properties.join(","), escape(message)))
}
