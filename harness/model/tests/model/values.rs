//! Values that the model must get right or decline. Each answer is that of Chromium 156.

use webmcp_conform_model::Document;
use webmcp_conform_model::page::Page;

/// The submitted values, with `|` between them, and the form's validity. `None` if the model gives up.
fn observe(controls: &str) -> Option<(String, bool)> {
    let page = Page::load(Document::parse(&format!("<!doctype html><form>{controls}")).unwrap());
    let form = page.document().forms().next().unwrap().id();
    let values: Vec<_> = page.form_data(form, None).into_iter().map(|entry| entry.value).collect();
    let is_valid = page.is_form_valid(form);
    page.beyond_model().is_none().then(|| (values.join("|"), is_valid))
}

fn submitted(controls: &str) -> Option<String> {
    observe(controls).map(|(values, _)| values)
}

fn is_valid(controls: &str) -> Option<bool> {
    observe(controls).map(|(_, is_valid)| is_valid)
}

#[test]
fn patterns() {
    let (long, longer) = ("a".repeat(15), "a".repeat(100_000));
    for (pattern, value, expected) in [
        (r"(?:a|b)*", &*longer, Some(true)),
        (r"(?:a{1,1000}){1,1000}", "a", Some(true)),
        (r"(?:a*)*", "aa", Some(true)),
        (r"(a+)+b|a*", &long[..12], Some(true)),
        (r".*(?<=\1(a))", "ba", Some(false)),
        (r".*(?<=\1(a))", "aa", Some(true)),
        (r"(?!(a)b)\1a", "a", Some(true)),
        (r"(?i:straße\w)", "STRAẞEſ", Some(true)),
        (r"(?i:a(?-i:b))", "AB", Some(false)),
        (r"(?s:.)", "\u{2028}", Some(true)),
        (r"(?m:a$\s^b)", "a\u{2028}b", Some(true)),
        (r"[\p{L}--[a-z]]", "a", Some(false)),
        (r"[\q{ab|a}]b", "ab", Some(true)),
        (r"\p{scx=Hira}+\b", "ー", Some(false)),
        (r"\p{WSpace}", "a", Some(false)),
        (r"\p{RGI_Emoji}", "a", Some(false)),
        // These do not compile, and so allow anything.
        (r"(?i:a)\1", "z", Some(true)),
        (r"(?<n>|(?<n>a))", "z", Some(true)),
        // Chromium gives up on this one, though the value matches.
        (r"(a+)+b|a*", &longer[..26], None),
        (r"\p{L}", "\u{323b0}", None),
        (r"\p{RGI_Emoji}", "😀", None),
        (r"(?i:\p{ASCII})", "ſ", None),
    ] {
        assert_eq!(is_valid(&format!("<input pattern='{pattern}' value='{value}'>")), expected, "{pattern}");
    }
}

#[test]
fn colours() {
    let black = Some("#000000");
    for (text, expected) in [
        ("RebeccaPurple", Some("#663399")),
        (" #f008 ", Some("#ff0000")),
        ("rgb(300,-2,1e1", Some("#ff000a")),
        ("rgb(none 2 50% / .5)", Some("#000280")),
        ("hsl(.5turn 100 25)", Some("#008080")),
        ("oklch(0.9 0.4 20)", Some("#ff0061")),
        (" red", black),
        ("ff0000", black),
        ("rgb(50%,50,50%)", black),
        ("rgb(none,2,3)", black),
        ("hwb(120,10%,10%)", black),
        ("rgb (1,2,3)", black),
        ("ButtonFace", None),
        ("rgb(calc(100) 0 0)", None),
        ("color(display-p3 1 0 0)", None),
    ] {
        assert_eq!(
            submitted(&format!("<input type=color name=q value='{text}'>")).as_deref(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn urls() {
    for (url, expected) in [
        ("https://user:word@münchen.example:8080/a b?c#d", Some(true)),
        ("http://[::1]/", Some(true)),
        ("http://a b/", Some(true)),
        ("http://xn--a/", Some(true)),
        ("mailto:a@example.org", Some(true)),
        ("file:///x", Some(true)),
        ("git+ssh://git@example.org/x", Some(true)),
        ("example.org", Some(false)),
        ("http://", Some(false)),
        ("http://a:99999/", Some(false)),
        ("http://1.2.3.256/", Some(false)),
        ("file://c:/x", None),
        ("chrome:", None),
        ("http://\u{20c4}.example/", None),
    ] {
        assert_eq!(is_valid(&format!("<input type=url value='{url}'>")), expected, "{url}");
    }
}

#[test]
fn directions_and_wrapping() {
    for (controls, expected) in [
        ("<p dir=RTL><input name=q dirname=d>", Some("|RTL")),
        ("<p dir=rtl><input name=q dirname=d dir=auto value=1>", Some("1|ltr")),
        ("<input name=q dirname=d dir=auto value=\u{2066}א>", Some("\u{2066}א|rtl")),
        ("<p dir=auto><bdi>a</bdi><style>a</style>א<input name=q dirname=d>", Some("|rtl")),
        ("<svg dir=rtl><foreignObject><input name=q dirname=d>", Some("|ltr")),
        ("<input type=submit name=q dirname=d>", None),
        ("<textarea name=q wrap=hard cols=5>aaaa\nbbbb</textarea>", Some("aaaa\nbbbb")),
        ("<textarea name=q wrap=soft cols=5>aaaa bbbb</textarea>", Some("aaaa bbbb")),
        ("<textarea name=q wrap=hard cols=5>aaaa bbbb</textarea>", None),
        ("<input type=email name=q value=a@ü.example>", None),
    ] {
        assert_eq!(submitted(controls).as_deref(), expected, "{controls}");
    }
}

#[test]
fn only_the_first_item_of_a_select_can_be_its_placeholder() {
    for (before, expected) in
        [("", false), ("<div></div>", false), ("<hr>", true), ("<optgroup></optgroup>", true)]
    {
        assert_eq!(
            is_valid(&format!("<select required>{before}<option value=''></select>")),
            Some(expected),
            "{before}"
        );
    }
}
