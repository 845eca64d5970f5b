//! This test program, started again as an adapter that answers as it is told to.

use std::time::{Duration, Instant};
use std::{env, fs, process, thread};

use webmcp_conform::{Implementation, Info, Observation, Reference, RunError, Scenario, exec};

const FLAG: &str = "--be-adapter";

/// The command for `--exec`. With `page`, the answer is the word that follows each page's form.
pub fn adapter(answer: &str) -> String {
    format!("\"{}\" {FLAG} {answer}", env::current_exe().unwrap().display())
}

/// Serves and exits, if that is what this process was started for.
pub fn serve_if_asked() {
    if let [flag, answer] = &Vec::from_iter(env::args().skip(1))[..]
        && flag == FLAG
    {
        exec::serve(Scripted(answer.clone())).unwrap();
        process::exit(0);
    }
}

pub struct Scripted(pub String);

impl Implementation for Scripted {
    fn info(&self) -> Info {
        let capabilities = if self.0 == "incapable" { [].into() } else { Reference.info().capabilities };
        Info { name: "scripted".into(), capabilities, ..Reference.info() }
    }

    fn run(&mut self, scenario: &Scenario, deadline: Instant) -> Result<Observation, RunError> {
        let in_page = scenario.html.rsplit('>').next().unwrap_or_default().trim();
        match if self.0 == "page" { in_page } else { &self.0 } {
            "skip" => return Err(RunError::Unsupported("not today".into())),
            "error" => return Err(RunError::Protocol("no module".into())),
            "exit" => process::exit(3),
            "hang" => thread::sleep(Duration::MAX),
            // As a user who saves in an editor while the command runs.
            "save" => drop(fs::copy("edited.toml", "cases.toml")),
            _ => {}
        }
        Reference.run(scenario, deadline)
    }
}
