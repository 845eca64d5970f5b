//! The exported judge agrees with the harness's on observations that no browser gives today.

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use webmcp_conform::{Case, Implementation, Observation, Reference, Suite, Tool};

use crate::common::Scratch;
use crate::fixtures::{AWKWARD, export};
use crate::runner::Runner;
use crate::server::Server;
use crate::verdicts::Tools;

const SCHEMAS: &str = include_str!("schemas.json");

pub fn damaged_observations(tools: &Tools) {
    let mut random = fastrand::Rng::with_seed(1);
    let mut observations = |case: &Case, count: usize| {
        let Ok(sound) = Reference.run(&case.scenario, Instant::now() + Duration::from_secs(10)) else {
            return vec![Observation::default()];
        };
        let damaged = (0..count).filter_map(|_| damage(&sound, &mut random));
        [sound.clone()].into_iter().chain(damaged).collect()
    };
    agree(tools, &Suite::embedded().unwrap(), &[], |case| observations(case, 12));
    agree(tools, &Suite::load(AWKWARD.as_ref()).unwrap(), &["--suite", AWKWARD], |case| {
        observations(case, 100)
    });
}

/// Each schema of the table against each of its values, as a claim of either kind.
pub fn every_keyword(tools: &Tools) {
    let table: Value = serde_json::from_str(SCHEMAS).unwrap();
    let mut text = "[[rule]]\nid = 'r'\nlevel = 'interop'\ntext = 't'\nsources = ['s']\n".to_owned();
    let values = table["values"].as_array().unwrap().iter();
    let claims =
        values.flat_map(|value| ["accepts", "rejects"].map(|verb| format!(", {verb} = ['{value}']")));
    for (index, claim) in claims.chain([String::new()]).enumerate() {
        text += &format!("[[case]]\nid = 'c{index}'\nrule = 'r'\ntitle = 't'\nhtml = ''\n");
        text += &format!("schema = {{ tool = 't'{claim} }}\n");
    }
    let scratch = Scratch::new();
    scratch.write("claims.toml", &text);
    let file = scratch.path("claims.toml");
    let observe = |schema: &Value| Observation {
        tools: vec![Tool { name: "t".into(), input_schema: schema.clone(), ..Tool::default() }],
        trace: Vec::new(),
    };
    let observations: Vec<_> = table["schemas"].as_array().unwrap().iter().map(observe).collect();
    agree(tools, &Suite::load(&file).unwrap(), &["--suite", file.to_str().unwrap()], |_| {
        observations.clone()
    });
}

fn agree(
    tools: &Tools,
    suite: &Suite,
    selection: &[&str],
    mut observations: impl FnMut(&Case) -> Vec<Observation>,
) {
    let scratch = Scratch::new();
    let (plain, wpt) = (export(&scratch, "plain", selection), export(&scratch, "wpt", selection));
    let server = Server::start(&scratch.path("wpt"), &tools.testharness);
    let mut runner = Runner::start(&tools.chromium, &server).unwrap();
    // Any test leaves the judge in the page.
    runner.run(&wpt.cases.iter().find(|case| case.file.starts_with("rule-")).unwrap().file).unwrap();

    let (mut seen, mut disagreements) = ([0, 0], Vec::new());
    for (case, exported) in suite.cases.iter().zip(&plain.cases) {
        let observations = observations(case);
        // Cases come from the plain export, which shows that it says enough to judge by.
        let (described, observed) = (scratch.read(&format!("plain/{}", exported.file)), json!(observations));
        let script = format!(
            "JSON.stringify(JSON.parse({}).map(observation => judge(JSON.parse({}), observation).length === 0))",
            json!(observed.to_string()),
            json!(described)
        );
        let in_page: Vec<bool> = serde_json::from_str(&runner.evaluate(&script).unwrap()).unwrap();
        for (observation, in_page) in observations.iter().zip(in_page) {
            let passes = case.judge(observation).iter().all(|check| check.passes());
            seen[usize::from(passes)] += 1;
            if passes != in_page {
                let (id, claim, observed) = (&case.id, json!(case.schema), json!(observation));
                disagreements.push(format!("{id} {claim}: the harness says {passes} of {observed}"));
            }
        }
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    println!("both judges fail {} observations and pass {}", seen[0], seen[1]);
    assert!(seen[0] > 0 && seen[1] > 0);
}

/// The observation with one value changed, unless a page driver could not have reported that.
fn damage(observation: &Observation, random: &mut fastrand::Rng) -> Option<Observation> {
    let mut whole = json!(observation);
    let mut pointers = Vec::new();
    collect_pointers(&whole, String::new(), &mut pointers);
    match (whole.pointer_mut(&random.choice(pointers)?)?, random.u8(..4)) {
        (Value::Array(items), 0) => items.reverse(),
        (Value::Array(items), 1) => items.extend(items.first().cloned()),
        (Value::Array(items), 2) => drop(items.pop()),
        (Value::Object(fields), 0 | 1) => drop(fields.remove(&random.choice(fields.keys())?.clone())),
        (Value::Object(fields), 2) => drop(fields.insert("minimum".into(), 1.into())),
        (value, _) => {
            *value = random.choice([
                json!(null),
                json!(true),
                json!(0),
                json!(""),
                json!("1"),
                json!([]),
                json!({}),
            ])?
        }
    }
    serde_json::from_value(whole).ok()
}

fn collect_pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    let members: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => Vec::new(),
    };
    for (key, member) in members {
        collect_pointers(member, webmcp_conform_core::compare::child(&pointer, &key), all);
    }
    all.push(pointer);
}
