//! Where diagnostics point, and how the time to find out grows.

use std::time::Instant;

use webmcp_conform_check::output::text;
use webmcp_conform_check::{LineColumn, check};
use webmcp_conform_model::{MAX_DIAGNOSTICS, Refusal};

use crate::{form, found};

#[test]
fn a_tag_of_several_lines_is_located_with_any_line_ending() {
    let page = "<p>é\n<FORM title='toolname=x >'\n\t𝒳é TOOLNAME = \"a b\"\n tooldescription=d toolautosubmit>\n  <INPUT\n required>";
    for ending in ["\n", "\r\n", "\r"] {
        let found = check(&format!("\u{feff}{}", page.replace('\n', ending))).unwrap();
        let spans: Vec<_> = found.iter().map(|found| (found.start, found.end)).collect();
        let at = |line, column| LineColumn { line, column };
        assert_eq!(spans, [(at(3, 5), at(3, 21)), (at(5, 3), at(6, 11))], "{ending:?}");
    }
}

#[test]
fn nothing_before_a_tag_is_taken_for_it() {
    let tag = "<input required title=a&amp>";
    let befores = [
        "<!-- <input> -->",
        "<script>'<input>'</script>",
        "<textarea name=a TPD=A><input></textarea>",
        "a < b <",
        "&amp",
        "</>",
        "<?php echo '<b' ?>",
        "<a title='<input>'>",
        "<b><p></b>",
        "<table>",
    ];
    for before in befores {
        assert_eq!(found(&form(&format!("{before}{tag}"))), [("unnamed-required", tag.into())], "{before}");
    }
}

#[test]
fn damaged_pages_are_checked_and_printed() {
    let page = form(
        "<input name='é'/a=\"\r\n\"=b pattern=( ><select name=s toolx=\u{1b}\t𝒳></select><b toolname><p></b>",
    );
    let boundaries: Vec<_> = page.char_indices().map(|(index, _)| index).collect();
    let mut printed = Vec::new();
    for (cut, resume) in
        boundaries.iter().flat_map(|&cut| [(cut, page.len()), (cut, page.ceil_char_boundary(cut + 3))])
    {
        let damaged = [&page[..cut], &page[resume..]].concat();
        text::write(&mut printed, "page.html", &damaged, &check(&damaged).unwrap(), false);
    }
    assert!(!printed.is_empty() && !printed.contains(&0x1b));
}

#[test]
fn time_is_linear_on_a_page_of_one_line() {
    let seconds = |count: usize| {
        let control = |n| format!("<input name=f{n}><input type=radio name=r{}><x-y name=c{n}></x-y>", n / 2);
        let page = form(&(0..count).map(control).collect::<String>());
        let started = Instant::now();
        let found = check(&page).unwrap();
        text::write(&mut Vec::new(), "page.html", &page, &found[found.len() - count / 10..], false);
        assert_eq!(found.len(), count * 3);
        started.elapsed().as_secs_f64()
    };
    // Quadratic time would be 400 times as long. The slack is for a busy machine.
    let (small, large) = (seconds(500).max(seconds(500)), seconds(10_000));
    assert!(large < small * 120.0, "{small} s, then {large} s");
}

#[test]
fn a_page_that_would_repeat_itself_past_a_limit_is_refused() {
    let labels = format!("<input id=a name=a>{}{}", "<label for=a>".repeat(2000), "word ".repeat(200_000));
    assert_eq!(check(&form(&labels)).unwrap_err(), Refusal::TooMuchText);
    let misplaced = "<br toolname tooltitle tooldescription toolautosubmit>".repeat(MAX_DIAGNOSTICS / 4 + 1);
    assert_eq!(check(&misplaced).unwrap_err(), Refusal::TooManyDiagnostics);
}
