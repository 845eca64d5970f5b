//! One test for each case of a suite.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use libtest_mimic::{Arguments, Failed, Trial};
use webmcp_conform_core::{Case, Expectations, Factory, Implementation, Info, RunError, Status, Suite};
use webmcp_conform_system::pool;

use super::instances::Instances;
use super::{ignored, is_ci};
use crate::failure;

type Locator = Box<dyn FnOnce(&Info) -> Result<PathBuf>>;

/// Builds the tests `NAME::CASE` for one implementation.
pub struct SuiteTests {
    name: String,
    factory: Arc<Factory<'static>>,
    suite: Option<PathBuf>,
    expectations: Option<Locator>,
    is_optional: bool,
}

/// All that the tests of one implementation share.
struct Shared {
    suite: Arc<Suite>,
    expectations: Expectations,
    instances: Instances,
    /// For each case, why the implementation will skip it.
    refusals: Vec<Option<RunError>>,
}

impl SuiteTests {
    /// `start` is called once on each thread that runs cases.
    pub fn new<I: Implementation + 'static>(
        name: &str,
        start: impl Fn() -> Result<I> + Send + Sync + 'static,
    ) -> Self {
        let factory = Arc::new(move || Ok(Box::new(start()?) as Box<dyn Implementation>));
        Self { name: name.into(), factory, suite: None, expectations: None, is_optional: false }
    }

    /// Runs the cases of this folder instead of the built-in ones.
    pub fn suite(self, folder: impl Into<PathBuf>) -> Self {
        Self { suite: Some(folder.into()), ..self }
    }

    /// A case that this file lists passes its test only if it deviates as listed.
    pub fn expectations(self, file: impl Into<PathBuf>) -> Self {
        let file = file.into();
        self.expectations_for(|_| Ok(file))
    }

    /// The same, for a file that depends on which version answers.
    pub fn expectations_for(self, locate: impl FnOnce(&Info) -> Result<PathBuf> + 'static) -> Self {
        Self { expectations: Some(Box::new(locate)), ..self }
    }

    /// If the implementation does not start or has no expectations file, the tests are listed as
    /// ignored with the reason, instead of failing. When `CI=true` they still fail.
    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    /// The tests, for [`run`](super::run).
    pub fn trials(self) -> Vec<Trial> {
        let (prefix, is_optional) = (format!("{}::", self.name), self.is_optional);
        let failing = |error: anyhow::Error| {
            vec![Trial::test(format!("{prefix}set-up"), move || Err(format!("{error:#}").into()))]
        };
        // nextest starts a process for each test, which should not start every browser.
        let arguments = Arguments::from_args();
        if arguments.exact && arguments.filter.is_some_and(|filter| !filter.contains(&prefix)) {
            return Vec::new();
        }
        let suite = match self.suite.as_deref().map_or_else(Suite::embedded, Suite::load) {
            Ok(suite) => Arc::new(suite),
            Err(error) => return failing(error),
        };
        let threads =
            if arguments.exact { 1 } else { arguments.test_threads.unwrap_or_else(pool::default_jobs) };
        let (instances, file) = match self.start(threads) {
            Ok(started) => started,
            Err(missing) if is_optional && !is_ci() => {
                return suite
                    .cases
                    .iter()
                    .map(|case| ignored(prefix.clone() + &case.id, format!("{missing:#}")))
                    .collect();
            }
            Err(error) => return failing(error),
        };
        match Shared::new(suite, instances, file) {
            Ok(shared) => (0..shared.suite.cases.len()).map(|index| shared.trial(&prefix, index)).collect(),
            Err(error) => failing(error),
        }
    }

    fn start(self, threads: usize) -> Result<(Instances, Option<PathBuf>)> {
        let instances = Instances::new(self.factory, threads);
        let info = instances.ask(|worker| worker.info.clone())?;
        let file = self.expectations.map(|locate| locate(&info)).transpose()?;
        Ok((instances, file))
    }
}

impl Shared {
    fn new(suite: Arc<Suite>, instances: Instances, file: Option<PathBuf>) -> Result<Arc<Self>> {
        let expectations = file.as_deref().map_or_else(|| Ok(Expectations::default()), Expectations::load)?;
        expectations.ensure_ids_exist(&suite)?;
        suite.cases.iter().try_for_each(|case| suite.ensure_recorded(case))?;
        let own = suite.clone();
        let refusals: Vec<_> = instances
            .ask(move |worker| own.cases.iter().map(|case| worker.admit(&case.scenario).err()).collect())?;
        // `cargo test` would count a suite whose tests are all ignored as a success.
        if let [Some(first), ..] = &refusals[..] {
            ensure!(refusals.contains(&None), "nothing can be tested: every case is skipped ({first})");
        }
        Ok(Arc::new(Self { suite, expectations, instances, refusals }))
    }

    fn trial(self: &Arc<Self>, prefix: &str, index: usize) -> Trial {
        let (shared, case) = (self.clone(), &self.suite.cases[index]);
        let name = format!("{prefix}{}", case.id);
        let is_listed = self.expectations.for_case(&case.id).is_some();
        match &self.refusals[index] {
            Some(lack) if !is_listed => ignored(name, lack.to_string()),
            _ if !is_listed && !self.suite.rule(case).level.is_scored() => ignored(name, "disputed".into()),
            _ => Trial::test(name.clone(), move || {
                shared
                    .test(&shared.suite.cases[index], &name)
                    .map_err(|error| Failed::from(format!("{error:#}")))
            }),
        }
    }

    fn test(&self, case: &Case, name: &str) -> Result<()> {
        let rule = self.suite.rule(case);
        let (own_case, own_rule) = (case.clone(), rule.clone());
        let result = self.instances.ask(move |worker| worker.judge(&own_case, &own_rule))?;
        // The test was listed as one that runs, so a skip now must not look like a pass.
        let skipped =
            (result.status == Status::Skip).then(|| "skipped, though it has the capabilities".into());
        match self.expectations.surprise(&result).or(skipped) {
            Some(surprise) => Err(anyhow!(
                "{surprise}\n{}",
                failure::explain(&result, rule, &format!("cargo test -- --exact {name}"))
            )),
            None => Ok(()),
        }
    }
}
