//! Generated calls and changes to the DOM, against the oracles for values, results and staleness.
#![no_main]

use webmcp_conform::Reference;
use webmcp_conform::fuzzing::{CallSequence, Target};

libfuzzer_sys::fuzz_target!(|sequence: CallSequence| Target::new(Reference).check(sequence));
