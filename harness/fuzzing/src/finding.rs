//! A reduced violation, as a case that `run --suite` reproduces.

use std::path::Path;

use anyhow::{Context, Result};
use webmcp_conform_core::{
    Case, CaseFile, CaseSource, EntryKind, Expected, FORMAT, Level, Rule, SchemaClaim, Suite, Watch,
    trace_view,
};
use webmcp_conform_reference::Reference;

use crate::features::{self, Features};
use crate::violation::Claim;
use crate::{Observer, Probe, Violation};

/// One cause, with the smallest input found that shows it.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The symptom, then what the input needs in order to show it.
    pub signature: String,
    /// Made from the signature alone, so the same cause has the same id in every run.
    pub id: String,
    pub probe: Probe,
    pub violation: Violation,
    pub(crate) features: Features,
}

impl Finding {
    pub(crate) fn new(probe: Probe, violation: Violation) -> Self {
        let features = features::of(&probe);
        let signature =
            format!("{} [{}]", violation.symptom, Vec::from_iter(features.iter().cloned()).join(" "));
        let words: Vec<_> = violation
            .symptom
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty())
            .take(8)
            .collect();
        let hash = sha1_smol::Sha1::from(&signature).digest().to_string();
        let id = format!("fuzz-{:.60}-{}", words.join("-").to_ascii_lowercase(), &hash[..6]);
        Self { signature, id, probe, violation, features }
    }

    /// A case file that stands alone, marked as unreviewed. `None` if the case passes in a fresh
    /// page, which means that the finding was an effect of the pages before it.
    pub fn confirm(&self, observer: &mut dyn Observer) -> Result<Option<String>> {
        let rule = rule(self.violation.is_invariant);
        let case = CaseSource { rule: rule.id.clone(), ..self.case(observer)? };
        let file = CaseFile {
            format: FORMAT,
            topic: Some("findings".into()),
            handlers: Vec::new(),
            retired: Vec::new(),
            rules: vec![rule],
            cases: vec![case],
        };
        let text = toml::to_string(&file)?;
        let case: Case = Suite::parse(Path::new(&self.id), &text)?.cases.remove(0);
        let passes = observer
            .observe_fresh(&case.scenario)
            .is_ok_and(|seen| case.judge(&seen).iter().all(|check| check.passes()));
        Ok((!passes).then_some(text))
    }

    fn case(&self, observer: &mut dyn Observer) -> Result<CaseSource> {
        let watched = match &self.violation.claim {
            Claim::ModelTrace(watched) => watched,
            Claim::Field(watch, ..) => std::slice::from_ref(watch),
            _ => &[],
        };
        let watch: Vec<Watch> =
            watched.iter().map(|watch| watch.parse().map_err(anyhow::Error::msg)).collect::<Result<_>>()?;
        let is_watched = |kind| watch.iter().any(|watch| watch.kind == kind);
        let mut scenario = self.probe.recording(is_watched);
        let mut case = CaseSource {
            id: self.id.clone(),
            title: self.signature.clone(),
            unreviewed: true,
            ..CaseSource::default()
        };
        let assertion = match self.violation.claim.clone() {
            Claim::At(pointer, expected) => Some((pointer, expected)),
            Claim::AtAfterChange(pointer, expected) => {
                scenario.html = self.probe.twin().context("the change no longer applies")?;
                Some((pointer, expected))
            }
            Claim::ValidSchema(tool) => {
                case.schema = Some(SchemaClaim { tool, ..SchemaClaim::default() });
                None
            }
            Claim::ModelTrace(_) => Some((
                "/trace".into(),
                Expected::Value(trace_view(&Reference::observe(&scenario)?.trace, &watch).into()),
            )),
            Claim::Field(watch, position, expected) => {
                // The case records fewer entries than the probe did, so the position moves up.
                let full = observer.observe_fresh(&self.probe.recording(|_| true)).unwrap_or_default().trace;
                let index = full
                    .iter()
                    .take(position)
                    .filter(|entry| is_watched(entry.kind()) || entry.kind() == EntryKind::Threw)
                    .count();
                Some((
                    format!("/trace/{index}/{}", watch.rsplit('.').next().unwrap_or(watch)),
                    Expected::Value(expected),
                ))
            }
        };
        case.expect.extend(assertion);
        let handlers = (!scenario.handlers.is_empty()).then_some(scenario.handlers);
        Ok(CaseSource { html: scenario.html, steps: scenario.steps, handlers, watch, ..case })
    }
}

fn rule(is_invariant: bool) -> Rule {
    let (id, level, text, source) = match is_invariant {
        true => (
            "fuzz-invariant",
            Level::Fidelity,
            "An implementation keeps the fuzzer's invariants.",
            "An oracle of the fuzzer",
        ),
        false => (
            "fuzz-difference",
            Level::Interop,
            "An implementation does what the model does.",
            "The reference model, which is no authority",
        ),
    };
    Rule {
        id: id.into(),
        level,
        feature: None,
        text: text.into(),
        sources: vec![source.into()],
        guide: Vec::new(),
    }
}
