//! `export`, through the real command, and its WPT files in a real Chromium.

#[path = "../common/mod.rs"]
mod common;
mod files;
mod judging;
mod runner;
mod server;
mod verdicts;
mod workspace;

use std::process::ExitCode;

use webmcp_conform::testing::{self, Trial};

use verdicts::Tools;

macro_rules! named {
    ($($test:path),* $(,)?) => { [$((stringify!($test), $test as _)),*] };
}

fn main() -> ExitCode {
    let plain: [(_, fn()); _] = named![
        files::plain_has_every_document_verbatim,
        files::plain_says_what_to_do_and_expect,
        files::wpt_names_carry_only_the_flags_that_are_meant,
        files::wpt_keeps_markup_verbatim_and_text_as_text,
        files::wpt_names_what_it_leaves_out,
        files::a_second_export_replaces_the_first_and_nothing_else,
        files::bad_input_is_refused_with_its_cause,
    ];
    let in_browser: [(_, fn(&Tools)); _] = named![
        judging::damaged_observations,
        judging::every_keyword,
        verdicts::of_awkward_cases,
        verdicts::of_the_suite,
    ];
    let plain = plain.map(|(name, test)| {
        Trial::test(name, move || {
            test();
            Ok(())
        })
    });
    let in_browser = in_browser.map(|(name, test)| {
        testing::requiring(name, Tools::find(), move |tools| {
            test(&tools);
            Ok(())
        })
    });
    testing::run(plain.into_iter().chain(in_browser).collect())
}
