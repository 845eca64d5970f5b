//! Keeps `--json` and `--coverage` from replacing a file that the same command reads.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::ArgMatches;
use webmcp_conform_system::files;

/// The options that name a file to write, each with the way that its files start.
const OUTPUTS: [(&str, &[u8]); 2] = [("json", b"{"), ("coverage", b"TN:")];

/// Every other path among the arguments counts as an input, so a new option needs no mention here.
pub fn ensure_none_is_replaced(arguments: &ArgMatches) -> Result<()> {
    let arguments = arguments.subcommand().map_or(arguments, |(_, own)| own);
    OUTPUTS.into_iter().try_for_each(|(option, start)| ensure_is_no_input(arguments, option, start))
}

fn ensure_is_no_input(arguments: &ArgMatches, option: &str, start: &[u8]) -> Result<()> {
    let paths = |id: &str| arguments.try_get_many::<PathBuf>(id).ok().flatten().into_iter().flatten();
    let Some(output) = paths(option).next().filter(|output| !files::is_stream(output)) else { return Ok(()) };
    let named = arguments.ids().filter(|&id| id != option).flat_map(|id| paths(id.as_str())).cloned();
    let texts = arguments.ids().filter_map(|id| arguments.try_get_one::<String>(id.as_str()).ok().flatten());
    let in_commands = texts.flat_map(|text| shlex::split(text)).flatten().map(PathBuf::from);
    // A polyfill is named by the manifest of its package.
    let manifests = paths("polyfill").flat_map(|script| {
        Vec::from_iter(resolved(script).ancestors().map(|folder| folder.join("package.json")))
    });
    let target = resolved(output);
    for input in named.chain(in_commands.chain(manifests).filter(|path| path.is_file())) {
        let place = resolved(&input);
        ensure!(
            place != target && !(target.starts_with(place) && starts_otherwise(output, start)),
            "--{option} {} would replace a file that this command uses; choose another name",
            output.display()
        );
    }
    Ok(())
}

/// The one name of a file, which need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.into())
}

/// Earlier results may be replaced even in a folder of inputs.
fn starts_otherwise(path: &Path, start: &[u8]) -> bool {
    let mut first = vec![0; start.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut first)).is_ok() && first != start
}
