//! The generators reach all that the API is about.

use std::collections::BTreeSet;

use serde_json::json;
use webmcp_conform_core::{Action, Capability, Suite};
use webmcp_conform_fuzzing::arbitrary::{Arbitrary, Unstructured};
use webmcp_conform_fuzzing::generate::seeded;
use webmcp_conform_fuzzing::{CallSequence, Forms, Input, Mix, ScriptedSequence};
use webmcp_conform_model::Document;
use webmcp_conform_reference::Reference;

fn assert_has_all(seen: &BTreeSet<String>, wanted: &str) {
    let missing: Vec<_> = wanted.split_whitespace().filter(|word| !seen.contains(*word)).collect();
    assert!(missing.is_empty(), "never generated: {missing:?}");
}

#[test]
fn pages_have_every_control_type_and_attribute() {
    let (mut elements, mut types, mut attributes) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    for index in 0..2000 {
        let document = Document::parse(&seeded::<Forms>(1, index).html).unwrap();
        for element in document.elements(true) {
            elements.insert(element.local_name().to_string());
            types.extend(element.attribute("type").map(String::from));
            attributes.extend(element.attributes().map(|(name, _)| name.to_owned()));
        }
    }
    assert_has_all(
        &elements,
        "form input select option optgroup textarea button output object fieldset legend label datalist",
    );
    assert_has_all(
        &types,
        "hidden text search tel url email password date month week time datetime-local number range color \
         checkbox radio file submit image reset button",
    );
    assert_has_all(
        &attributes,
        "toolname tooldescription tooltitle toolautosubmit toolparamdescription aria-description name id for form \
         value min max step pattern minlength maxlength required disabled readonly multiple checked selected \
         novalidate formnovalidate hidden inert dirname size label",
    );
}

#[test]
fn sequences_have_every_kind_of_step() {
    let (mut seen, mut needs) = (BTreeSet::new(), BTreeSet::new());
    for index in 0..2000 {
        let ScriptedSequence(scenario) = seeded(1, index);
        scenario.validate().unwrap();
        needs.extend(scenario.needs.iter().copied());
        seen.extend(scenario.actions().map(|action| json!(action)["do"].as_str().unwrap().to_owned()));
    }
    let schema = schemars::schema_for!(Action);
    let variants = schema.get("oneOf").unwrap().as_array().unwrap();
    let kinds = variants.iter().map(|variant| variant["properties"]["do"]["const"].as_str().unwrap());
    // Reads are added as an input runs, and few implementations have an agent of their own.
    let is_generated = |kind: &&str| !kind.starts_with("read-") && *kind != "agent-call";
    assert!(needs.contains(&Capability::Frames) && needs.contains(&Capability::Requests));
    assert_has_all(&seen, &kinds.filter(is_generated).collect::<Vec<_>>().join(" "));
}

#[test]
fn most_pages_have_a_tool_with_a_parameter() {
    let has_parameter = |index| {
        let tools = Reference::tools(&seeded::<Forms>(2, index).html).unwrap();
        tools.iter().any(|tool| tool.input_schema["properties"] != json!({}))
    };
    assert!((0..500).filter(|index| has_parameter(*index)).count() > 300);
}

#[test]
fn a_seed_decides_the_inputs() {
    let page = |seed, index| seeded::<Forms>(seed, index).html;
    assert_eq!(page(3, 5), page(3, 5));
    assert_ne!(page(3, 5), page(3, 6));
    assert_ne!(page(3, 5), page(4, 5));
}

#[test]
fn no_bytes_and_extreme_bytes_are_inputs_too() {
    for bytes in [&[][..], &[0; 4096], &[255; 4096]] {
        assert!(Forms::arbitrary(&mut Unstructured::new(bytes)).unwrap().html.contains("<form"));
        assert!(!CallSequence::arbitrary(&mut Unstructured::new(bytes)).unwrap().0.steps.is_empty());
    }
}

#[test]
fn variations_are_valid_and_soon_meet_every_rule() {
    let suite = Suite::embedded().unwrap();
    let mix = Mix::new(1, 50).varying(&suite, 100);
    let inputs: Vec<_> = (0..800).chain(9000..9300).map(|index| mix.input(index, |_| true)).collect();
    inputs.iter().for_each(|input| input.scenario.validate().unwrap());
    let is_varied = |input: &Input, original: &Input| {
        let (new, old) = (&input.scenario, &original.scenario);
        new != old && new.html.starts_with(&old.html) && old.steps.iter().all(|step| new.steps.contains(step))
    };
    for rule in suite.rules.keys() {
        let mut cases =
            suite.cases.iter().filter(|case| case.rule == *rule).map(|case| case.scenario.clone().into());
        assert!(cases.any(|case| inputs.iter().any(|input| is_varied(input, &case))), "{rule}");
    }
}

#[test]
fn an_input_that_cannot_run_gives_way_to_a_page() {
    let mix = Mix::new(1, 100).scripted();
    assert!(
        mix.input(0, |_| true).is_sequence() && !mix.input(0, |input| !input.is_sequence()).is_sequence()
    );
}
