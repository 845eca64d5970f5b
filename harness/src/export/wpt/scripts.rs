//! The scripts that every exported test loads.

use anyhow::Result;
use serde_json::json;
use webmcp_conform_browser::scripts::{BARRIER, DRIVER, TIMERS};
use webmcp_conform_core::schema;
use webmcp_conform_system::folder::Folder;

const HOST: &str = include_str!("resources/host.js");
const RUN_CASES: &str = include_str!("resources/run-cases.js");
const JUDGE: &str = concat!(
    include_str!("resources/json.js"),
    include_str!("resources/json-schema.js"),
    include_str!("resources/judge.js"),
);

pub fn write(folder: &mut Folder<'_>) -> Result<()> {
    let driver = format!(
        "// The page driver of webmcp-conform. The source of each function is evaluated in a case's frame.\n\n\
        function trackTimers() {{\n{TIMERS}}}\n\n\
        function loadDriver() {{\n\"use strict\";\n{DRIVER}{HOST}\nreturn observeInFrame;\n}}\n"
    );
    let meta_schemas = schema::meta_schemas().map(|schema| format!("  {},\n", json!(schema))).concat();
    let judge = format!(
        "{JUDGE}\n// The meta-schemas that https://json-schema.org publishes.\nconst META_SCHEMAS = [\n{meta_schemas}];\n"
    );
    folder.write("resources/driver.js", driver)?;
    folder.write("resources/judge.js", judge)?;
    folder.write("resources/run-cases.js", format!("{BARRIER}\n{RUN_CASES}"))
}
