//! Measures each interface beside its baseline, in one run, and prints Markdown tables.
//!
//! `cargo bench --bench speed [-- SECTION…]`; docs/performance.md has the method and the figures.

mod browsers;
mod commands;
#[path = "../../tests/common/mod.rs"]
mod common;
mod fuzzing;
mod inputs;
mod measure;
mod model;

// The allocator that the command has, for the baselines too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SECTIONS: &[(&str, fn())] = &[
    ("model", model::beside_the_parser),
    ("cores", commands::on_two_cores),
    ("chromium", browsers::beside_navigation),
    ("fuzzing", fuzzing::beside_navigation),
    ("growth", commands::growth),
    ("others", browsers::other_implementations),
];

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let names: Vec<_> = SECTIONS.iter().map(|(name, _)| *name).collect();
    assert!(chosen.iter().all(|name| names.contains(&name.as_str())), "the sections are {names:?}");
    for (name, section) in SECTIONS {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            section();
        }
    }
}
