//! Lists the suite's files for `include_str!`, so that a new file needs no code change.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=cases");
    println!("cargo::rerun-if-changed=rules.toml");
    let mut paths = vec!["rules.toml".to_owned()];
    for entry in fs::read_dir("cases")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if name.ends_with(".toml") {
            paths.push(format!("cases/{name}"));
        }
    }
    paths.sort();
    let entries: String = paths
        .iter()
        .map(|path| {
            format!("({path:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))),")
        })
        .collect();
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("files.rs"), format!("&[{entries}]"))
}
