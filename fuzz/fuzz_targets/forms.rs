//! Generated forms, against the oracles for schemas and irrelevant changes.
#![no_main]

use webmcp_conform::Reference;
use webmcp_conform::fuzzing::{Forms, Target};

libfuzzer_sys::fuzz_target!(|forms: Forms| Target::new(Reference).check(forms));
