//! This test program, started again as an adapter, so that the tests need nothing but Rust.

use std::io::{self, Write};
use std::time::Duration;
use std::{env, process, thread};

use webmcp_conform::{Reference, Tool, ToolsOnly, exec};

const FLAG: &str = "--be-adapter";

/// The command for `--exec`. `model` serves the model; `faulty` does what each page says.
pub fn command(kind: &str) -> String {
    format!("\"{}\" {FLAG} {kind}", env::current_exe().unwrap().display())
}

/// Serves and exits, if that is what this process was started for.
pub fn serve_if_asked() {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match &arguments[..] {
        [flag, kind] if flag == FLAG && kind == "model" => exec::serve(Reference).unwrap(),
        [flag, _] if flag == FLAG => exec::serve(ToolsOnly::new("faulty", "1", misbehave)).unwrap(),
        _ => return,
    }
    process::exit(0);
}

/// Its one tool is named after the page, and described by the process's id.
fn misbehave(page: &str) -> Vec<Tool> {
    match page {
        "exit" => {
            eprintln!("out of cheese");
            process::exit(3)
        }
        "stack-trace" => {
            (1..=100).for_each(|line| eprintln!("{line}"));
            process::exit(1)
        }
        "panic" => panic!("no such form"),
        "hang" => thread::sleep(Duration::MAX),
        "endless-line" => flood(io::stdout(), b"{", usize::MAX),
        "endless-lines" => flood(io::stdout(), b"y\n", usize::MAX),
        "endless-blank-lines" => flood(io::stdout(), b"\n", usize::MAX),
        "endless-log" => flood(io::stderr(), b"log\n", usize::MAX),
        "long-log" => flood(io::stderr(), b"log\n", 8),
        "not-utf-8" => io::stdout().write_all(b"{\"id\":3,\"tools\":[{\"name\":\"\xff\"}]}\n").unwrap(),
        _ => page.strip_prefix("print ").into_iter().for_each(|line| println!("{line}")),
    }
    vec![Tool { name: page.into(), description: process::id().to_string(), ..Tool::default() }]
}

fn flood(mut stream: impl Write, text: &[u8], blocks: usize) {
    let block = text.repeat(1 << 15);
    (0..blocks).for_each(|_| stream.write_all(&block).unwrap());
}
