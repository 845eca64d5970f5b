//! The case format, as written and as run.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::ensure;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::view::ROOTS;
use crate::{
    Action, Capability, Check, Expected, Handler, Observation, Resource, Rule, Scenario, SchemaClaim, Timing,
    Watch, current_format, is_default, view,
};

/// A TOML file of a suite.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseFile<C = CaseSource> {
    /// The version of the format.
    #[serde(default = "current_format")]
    pub format: u32,
    /// What the file's cases are about. The default is the file's name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub topic: Option<String>,
    /// The handlers of each case in the file that has steps and no `handlers` key.
    #[serde(default, skip_serializing_if = "is_default")]
    pub handlers: Vec<Handler>,
    /// The ids of cases that the suite once had. An expectations file may still name them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub retired: Vec<String>,
    /// The rules that the file defines.
    #[serde(default, rename = "rule", skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    /// Its cases.
    #[serde(default = "Vec::<C>::new", rename = "case")]
    pub cases: Vec<C>,
}

/// A case as it is written.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CaseSource {
    /// Unique in the suite: ASCII letters, digits, `-`, `_` and `.`.
    pub id: String,
    /// The id of the rule that it tests.
    pub rule: String,
    /// The behaviour, in one line.
    pub title: String,
    /// Found by the fuzzer, with no source or browser behind its expected values yet.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unreviewed: bool,
    /// The implementation that `record` took expected values from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recorded: Option<String>,
    /// The case holds in a browser with no WebMCP too.
    #[serde(default, skip_serializing_if = "is_default")]
    pub without_webmcp: bool,
    /// What the HTML needs: `script` or `frames`. The rest follows from the steps.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: BTreeSet<Capability>,
    /// The whole document.
    pub html: String,
    /// Response headers of the page.
    #[serde(default, skip_serializing_if = "is_default")]
    pub headers: BTreeMap<String, String>,
    /// Other documents on the server, by path.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pages: BTreeMap<String, Resource>,
    /// The page's listeners, in place of the file's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handlers: Option<Vec<Handler>>,
    /// What is done to the page, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Vec<Action>,
    /// The entries and fields of the trace that the case looks at.
    #[serde(default, skip_serializing_if = "is_default")]
    pub watch: Vec<Watch>,
    /// Goes on watching in real time after the last step, for something that must not happen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps_watching: bool,
    /// What a tool's schema must mean.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub schema: Option<SchemaClaim>,
    /// JSON pointers into the observation, each with what must stand there.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub expect: IndexMap<String, Expected>,
}

/// A case, ready to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Case {
    /// Unique in the suite.
    pub id: String,
    /// The id of the rule that it tests.
    pub rule: String,
    /// The behaviour, in one line.
    pub title: String,
    /// What its file is about.
    pub topic: String,
    /// Found by the fuzzer, with no source or browser behind its expected values yet.
    pub unreviewed: bool,
    /// What the implementation is given.
    pub scenario: Scenario,
    /// The entries and fields of the trace that the case looks at.
    pub watch: Vec<Watch>,
    /// What a tool's schema must mean.
    pub schema: Option<SchemaClaim>,
    /// JSON pointers into the observation, each with what must stand there.
    pub expect: IndexMap<String, Expected>,
}

impl Case {
    /// Checks a written case, and completes it with what its file says.
    pub fn new(source: CaseSource, topic: &str, file_handlers: &[Handler]) -> anyhow::Result<Self> {
        let CaseSource { id, watch, steps, mut expect, schema, .. } = source;
        // Ids become file names, URLs and command arguments.
        ensure!(
            id.starts_with(|c: char| c.is_ascii_alphanumeric())
                && id.bytes().all(|b| b.is_ascii_alphanumeric() || b"-_.".contains(&b)),
            "an id starts with a letter or digit, and has only ASCII letters, digits, `-`, `_` and `.`"
        );
        if expect.is_empty() && schema.is_none() {
            expect.insert(if steps.is_empty() { "/tools" } else { "/trace" }.into(), Expected::Unrecorded);
        }
        for path in expect.keys() {
            let root = path.strip_prefix('/').and_then(|rest| rest.split('/').next());
            ensure!(
                root.is_some_and(|root| ROOTS.contains(&root)),
                "the pointer `{path}` must start with one of /{}",
                ROOTS.join(", /")
            );
        }
        let inherited = if steps.is_empty() { &[] } else { file_handlers };
        let mut scenario = Scenario {
            html: source.html,
            headers: source.headers,
            pages: source.pages,
            handlers: source.handlers.unwrap_or_else(|| inherited.to_vec()),
            steps,
            watch: watch.iter().map(|watch| watch.kind).collect(),
            needs: source.needs,
            ..Scenario::default()
        };
        if source.keeps_watching {
            scenario = scenario.watching_at_the_end(Timing::PATIENCE_MS);
        }
        if !source.without_webmcp {
            scenario.needs.insert(Capability::Tools);
        }
        scenario.derive_needs();
        scenario.validate()?;
        Ok(Self {
            id,
            rule: source.rule,
            title: source.title,
            topic: topic.into(),
            unreviewed: source.unreviewed,
            scenario,
            watch,
            schema,
            expect,
        })
    }

    /// Whether it has all of its expected values.
    pub fn is_recorded(&self) -> bool {
        !self.expect.values().any(|expected| *expected == Expected::Unrecorded)
    }

    /// Every assertion of the case against an observation. It passes if they all do.
    pub fn judge(&self, observation: &Observation) -> Vec<Check> {
        let view = view(observation, &self.watch);
        let pointed = self.expect.iter().map(|(path, expected)| expected.check(&view, path));
        pointed.chain(self.schema.iter().flat_map(|claim| claim.checks(&view))).collect()
    }
}
