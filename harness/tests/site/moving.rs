//! Moving through long pages: Back, and the keyboard under a sticky header.

use serde_json::{Value, json};

use crate::common::Scratch;
use crate::fixtures::{bare, reporting, with};
use crate::visitor::Visitor;

crate::trials!(; with_chromium:
    from_disk_back_finds_a_page_as_it_was_left,
    focus_is_never_under_a_header_and_eight_columns_fit_the_first_screen
);

/// Sixty rules in twelve features. Each rule has one case, which fails for a cause of its own.
fn report(implementations: usize) -> Scratch {
    let each = |item: fn(usize) -> Value| Value::from_iter((0..60).map(item));
    let cases = each(
        |n| json!({"id": format!("c{n}"), "rule": format!("r{n}"), "level": "documented", "status": "fail"}),
    );
    let causes = each(|n| json!({"title": format!("Cause {n}"), "cases": [format!("c{n}")]}));
    let rules = each(
        |n| json!({"id": format!("r{n}"), "level": "documented", "text": "", "sources": [], "feature": format!("F{}", n / 5)}),
    );
    let results = with(with(with(bare("", &[]), "cases", cases), "causes", causes), "rules", rules);
    let named = |n| {
        let info = json!({"name": format!("@scope/webmcp-polyfill{n}"), "version": "5.1.0", "host": "chromium 156.0.8078.159"});
        with(results.clone(), "implementation", info)
    };
    reporting(&Vec::from_iter((0..implementations).map(named)))
}

fn from_disk_back_finds_a_page_as_it_was_left() {
    let scratch = report(1);
    let mut visitor = Visitor::on_disk(&scratch);
    let slug = "scope-webmcp-polyfill0-in-chromium";
    for (page, opener, link, case) in [
        ("matrix.html", "#rule-r40", "[data-case=c40] th a", "cases/c40.html"),
        ("rules.html", "#rule-r40 summary", "#rule-r40 .cases a", "cases/c40.html"),
        (
            &format!("implementations/{slug}.html"),
            "#cause-41 summary",
            "#cause-41 li a",
            &format!("cases/c40.html#on-{slug}"),
        ),
    ] {
        visitor.open(page);
        visitor.click(opener);
        visitor.wait_for("history.state?.open?.length === 1 || history.state?.view?.toggled.size === 1");
        visitor.click(link);
        visitor.arrive(case);
        visitor.eval("setTimeout(() => history.back())");
        visitor.arrive(page);
        // The click had brought the link to the middle of the window.
        let link = format!("document.querySelector({})", json!(link));
        visitor.wait_for(&format!(
            "{link}.checkVisibility() && Math.abs({link}.getBoundingClientRect().y - innerHeight / 2) < 50"
        ));
    }
}

fn focus_is_never_under_a_header_and_eight_columns_fit_the_first_screen() {
    let scratch = report(8);
    let mut visitor = Visitor::on_disk(&scratch);
    visitor.open("index.html");
    assert_eq!(visitor.unreadable(), json!([]));
    assert_eq!(
        visitor.eval("document.querySelector('.features').getBoundingClientRect().bottom < 720"),
        true
    );

    let is_in_view = "(focused => { const box = focused.getClientRects()[0]; \
                      return focused.contains(document.elementFromPoint(box.x + box.width / 2, box.y + 2)) })";
    for (page, start) in [("index.html", ".ways a"), ("matrix.html", "#rule-r59")] {
        visitor.open(page);
        visitor.eval(&format!("document.querySelector({}).focus()", json!(start)));
        for _ in 0..60 {
            visitor.press("Shift+Tab");
            assert_eq!(visitor.eval(&format!("{is_in_view}(document.activeElement)")), true, "{page}");
        }
    }
}
