//! Any bytes as a saved page, through the decoder, the model, the oracles and `check`.
#![no_main]

use webmcp_conform::fuzzing::Target;
use webmcp_conform::{Reference, check, model};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(model::Decoded { text: page, .. }) = model::decode(bytes) else { return };
    Target::new(Reference).check(&*page);
    if let Ok(diagnostics) = check::check(&page) {
        check::output::text::write(&mut Vec::new(), "page.html", &page, &diagnostics, false);
    }
});
