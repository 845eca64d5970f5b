//! A set of rules and cases, loaded from files and checked as a whole.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indexmap::IndexMap;
use toml::Spanned;
use webmcp_conform_system::files;

use crate::{Case, CaseFile, CaseSource, Rule, Selection, SuiteStamp, ensure_format, stored};

/// Rules and the cases that test them.
#[derive(Clone, Debug, Default)]
pub struct Suite {
    /// The rules, by id.
    pub rules: IndexMap<String, Rule>,
    /// The cases, in the order of their files.
    pub cases: Vec<Case>,
    /// The file and line of each case.
    places: HashMap<String, String>,
    retired: BTreeSet<String>,
}

impl Suite {
    /// The suite that is built into this release.
    pub fn embedded() -> Result<Self> {
        let mut suite = Self::default();
        for (path, text) in webmcp_conform_suite::FILES {
            suite.add(Path::new(path), text)?;
        }
        suite.finish()
    }

    /// The rules of the built-in suite, in its order. It is much quicker than loading the cases too.
    pub fn embedded_rules() -> Vec<Rule> {
        let text = webmcp_conform_suite::FILES.iter().find(|(path, _)| *path == "rules.toml");
        let file = text.and_then(|(_, text)| toml::from_str::<CaseFile>(text).ok());
        file.expect("a test loads the embedded suite").rules
    }

    /// One TOML file, or all of them below a folder. Cases may cite the embedded rules.
    pub fn load(path: &Path) -> Result<Self> {
        let mut suite = Self::default();
        for file in files::find(path, &["toml"])? {
            // The suite's own folder is also a crate.
            if !file.ends_with("Cargo.toml") {
                suite.add(&file, &files::read_text(&file, stored::MAX_TOML_BYTES)?)?;
            }
        }
        suite.finish()
    }

    /// The text of one case file; `path` is for messages and the default topic.
    pub fn parse(path: &Path, text: &str) -> Result<Self> {
        let mut suite = Self::default();
        suite.add(path, text)?;
        suite.finish()
    }

    fn add(&mut self, path: &Path, text: &str) -> Result<()> {
        // TOML leaves the line ends inside a string to the parser, and ours would keep them.
        let text = &text.replace("\r\n", "\n");
        let file: CaseFile<Spanned<CaseSource>> = stored::parse_toml(path, text)?;
        ensure_format(file.format).with_context(|| path.display().to_string())?;
        self.retired.extend(file.retired);
        for rule in file.rules {
            let id = rule.id.clone();
            ensure!(!rule.sources.is_empty(), "{}: rule `{id}` has no source", path.display());
            // Files that must stand alone, such as findings, each repeat their rule.
            if self.rules.insert(id.clone(), rule).is_some_and(|old| old != self.rules[&id]) {
                bail!("{}: rule `{id}` is defined twice", path.display());
            }
        }
        let topic =
            file.topic.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into());
        let (mut line, mut counted) = (1, 0);
        for source in file.cases {
            let start = source.span().start.max(counted);
            line += text[counted..start].matches('\n').count();
            counted = start;
            let (id, place) = (source.get_ref().id.clone(), format!("{}:{line}", path.display()));
            let case = Case::new(source.into_inner(), &topic, &file.handlers)
                .and_then(|mut case| {
                    case.scenario.pages.values_mut().try_for_each(|page| page.load(path))?;
                    Ok(case)
                })
                .with_context(|| format!("{place}: case `{id}`"))?;
            if let Some(first) = self.places.insert(id.clone(), place.clone()) {
                bail!("{place}: case `{id}` is already defined at {first}");
            }
            self.cases.push(case);
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Self> {
        if let Some(id) = self.retired.iter().find(|id| self.has_case(id)) {
            bail!("{}: case `{id}` is also listed as retired", self.places[id]);
        }
        let mut embedded = None;
        for case in &self.cases {
            if !self.rules.contains_key(&case.rule) {
                let rule = embedded
                    .get_or_insert_with(Self::embedded_rules)
                    .iter()
                    .find(|rule| rule.id == case.rule);
                let rule = rule.ok_or_else(|| {
                    anyhow!(
                        "{}: case `{}` cites the unknown rule `{}`",
                        self.places[&case.id],
                        case.id,
                        case.rule
                    )
                })?;
                self.rules.insert(case.rule.clone(), rule.clone());
            }
        }
        Ok(self)
    }

    /// The rule that a case of this suite cites.
    pub fn rule(&self, case: &Case) -> &Rule {
        &self.rules[&case.rule]
    }

    /// Whether it has a case with this id.
    pub fn has_case(&self, id: &str) -> bool {
        self.places.contains_key(id)
    }

    /// Whether the suite once had a case with this id, and has dropped it.
    pub fn has_retired(&self, id: &str) -> bool {
        self.retired.contains(id)
    }

    /// Refuses a case whose expected values are still to be recorded.
    pub fn ensure_recorded(&self, case: &Case) -> Result<()> {
        ensure!(
            case.is_recorded(),
            "{}: case `{}` lacks an expected value; write it, or fill it in with `record`",
            self.places[&case.id],
            case.id
        );
        Ok(())
    }

    /// The cases that a selection names. A filter that matches none is an error.
    pub fn select(&self, selection: &Selection) -> Result<Vec<&Case>> {
        ensure!(!self.cases.is_empty(), "the suite has no cases");
        let mut chosen = vec![selection.filters.is_empty(); self.cases.len()];
        for filter in &selection.filters {
            let matched = self.matching(filter);
            ensure!(!matched.is_empty(), "no case matches `{filter}`");
            matched.into_iter().for_each(|index| chosen[index] = true);
        }
        let filtered = self.cases.iter().zip(chosen).filter_map(|(case, chosen)| chosen.then_some(case));
        let cases: Vec<_> = match selection.shard {
            Some(shard) => filtered.skip(shard.index - 1).step_by(shard.count).collect(),
            None => filtered.collect(),
        };
        ensure!(!cases.is_empty(), "the shard has no cases");
        Ok(cases)
    }

    /// A whole id names that case alone, so that a rerun command reruns one case.
    fn matching(&self, filter: &str) -> Vec<usize> {
        if let Some(index) = self.cases.iter().position(|case| case.id == filter) {
            return vec![index];
        }
        let matches = |case: &Case| {
            let rule = self.rule(case);
            case.id.contains(filter)
                || [&case.topic, &rule.id, &rule.level.to_string()]
                    .into_iter()
                    .chain(&rule.guide)
                    .any(|name| name == filter)
        };
        (0..self.cases.len()).filter(|&index| matches(&self.cases[index])).collect()
    }

    /// Identifies what the cases assert, whatever their files look like.
    pub fn stamp(&self) -> SuiteStamp {
        let mut cases: Vec<_> = self.cases.iter().collect();
        cases.sort_by_key(|case| &case.id);
        let mut hash = sha1_smol::Sha1::new();
        for case in cases {
            let meaning =
                (&case.id, self.rule(case).level, &case.scenario, &case.watch, &case.schema, &case.expect);
            hash.update(&serde_json::to_vec(&meaning).expect("cases are plain data"));
        }
        SuiteStamp { revision: hash.digest().to_string()[..12].into(), cases: self.cases.len() }
    }
}
