//! Files as people save them give the clean file's result, or a message that names the cause.

use crate::common::Scratch;
use crate::fixtures::{case, json_lines};

crate::trials!(
    pages,
    pages_that_cannot_be_read_as_written,
    a_page_in_an_undeclared_encoding,
    cases_and_expectations
);

const PAGE: &str =
    "<form toolname=t tooldescription=café>\n<label>Año\nnuevo<input name=q></label>\n</form>\n";

/// With a byte order mark, with CRLF, and as UTF-16 of either order.
pub fn variants(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    [
        marked.clone().into(),
        text.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ]
}

fn latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

fn pages() {
    let tools =
        |bytes: &[u8]| json_lines(&Scratch::new().with("a.html", bytes).run("tools a.html", 0).stdout);
    let clean = tools(PAGE.as_bytes());
    assert_eq!(clean[0]["tools"][0]["inputSchema"]["properties"]["q"]["description"], "Año\nnuevo");
    let shouted = PAGE.replace("form", "FORM").replace("tool", "TOOL").replace("label", "LABEL");
    let declared = latin1(&format!("<meta charset=iso-8859-1>{PAGE}"));
    for bytes in variants(PAGE).into_iter().chain([shouted.into(), declared]) {
        assert_eq!(tools(&bytes), clean);
    }
}

fn pages_that_cannot_be_read_as_written() {
    let wrongly_declared = Scratch::new().with("a.html", latin1(&format!("<meta charset=utf-8>{PAGE}")));
    assert!(wrongly_declared.run("tools a.html", 0).stderr.contains("some bytes are not valid"));
    let checked = wrongly_declared.run("check a.html", 1).stdout;
    assert!(checked.contains("warning[malformed-bytes]") && checked.contains("a.html:1:57"), "{checked}");

    for marked in &variants(PAGE)[2..] {
        let unmarked = Scratch::new().with("a.html", &marked[2..]);
        for command in ["tools a.html", "check a.html"] {
            assert!(unmarked.run(command, 2).stderr.contains("UTF-16 with no byte order mark"));
        }
    }
}

fn a_page_in_an_undeclared_encoding() {
    assert!(
        Scratch::new().with("a.html", latin1(PAGE)).run("tools a.html", 2).stderr.contains("<meta charset>")
    );
}

fn cases_and_expectations() {
    let (cases, known) = (case("a", "[]"), "[[known]]\nreason = 'é'\ncases = ['a']\n");
    let results = |cases: &[u8], known: &[u8]| {
        let scratch = Scratch::new().with("a.toml", cases).with("known.toml", known);
        scratch.run("run --suite a.toml --expectations known.toml --json out.json", 0);
        let results = scratch.json("out.json");
        (results["suite"].clone(), results["cases"].clone())
    };
    let clean = results(cases.as_bytes(), known.as_bytes());
    for (cases, known) in variants(&cases).iter().zip(variants(known)) {
        assert_eq!(results(cases, &known), clean);
    }
    assert!(
        Scratch::new()
            .with("a.toml", latin1(&cases))
            .run("run --suite a.toml", 2)
            .stderr
            .contains("save it as UTF-8")
    );
}
