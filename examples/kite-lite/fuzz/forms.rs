#![no_main]

use webmcp_conform::fuzzing::{Forms, Target};

libfuzzer_sys::fuzz_target!(|forms: Forms| Target::new(kite_lite_adapter::kite_lite()).check(forms));
