//! Large and hostile pages: each is read in full or refused, and none hangs or overflows the stack.

use webmcp_conform_model::{
    Document, MAX_ATTRIBUTES, MAX_DEPTH, MAX_PAGE_BYTES, Refusal, framed_documents, tools,
};

const FORM: &str = "<form toolname=t tooldescription=d>";

fn repeated(count: usize, piece: impl Fn(usize) -> String) -> String {
    (0..count).map(piece).collect()
}

fn parameters(html: &str) -> Result<usize, Refusal> {
    Ok(tools([&Document::parse(html)?])?[0].input_schema.properties.len())
}

#[test]
fn thirty_thousand_labelled_controls_are_all_described() {
    let html = FORM.to_owned()
        + &repeated(30_000, |n| format!("<label for=c{n}>é{n}</label><input id=c{n} name=n{n}>"));
    let document = Document::parse(&html).unwrap();
    let properties = &tools([&document]).unwrap()[0].input_schema.properties;
    assert_eq!(properties.len(), 30_000);
    for (n, (_, property)) in properties.iter().enumerate() {
        assert_eq!(property.description.as_deref(), Some(format!("é{n}").as_str()));
    }
}

#[test]
fn a_page_past_the_size_limit_is_refused() {
    let page = |size: usize| format!("{FORM}{}", "x".repeat(size - FORM.len()));
    assert_eq!(parameters(&page(MAX_PAGE_BYTES)), Ok(0));
    assert_eq!(parameters(&page(MAX_PAGE_BYTES + 1)), Err(Refusal::TooLarge));
}

#[test]
fn nesting_past_the_limit_is_refused() {
    for tag in ["<div>", "<b>", "<table><td>", "<template>", "<svg>", "<p><template shadowrootmode=open>"] {
        let page = |depth: usize| format!("{FORM}<input name=q>{}", tag.repeat(depth));
        assert_eq!(parameters(&page(usize::from(MAX_DEPTH) / 4 - 1)), Ok(1), "{tag}");
        assert_eq!(parameters(&page(200_000)), Err(Refusal::TooDeep), "{tag}");
    }
}

#[test]
fn a_tag_with_too_many_attributes_is_refused() {
    let page = |count, value: &str| {
        format!("{FORM}<input name=q {}>", repeated(count - 1, |n| format!("a{n}{value}")))
    };
    for value in [" ", "/", "='>'", " = x ", &format!("=\"{}\"", "a b ".repeat(20))] {
        assert_eq!(parameters(&page(MAX_ATTRIBUTES, value)), Ok(1), "{value}");
        assert_eq!(parameters(&page(MAX_ATTRIBUTES + 1, value)), Err(Refusal::TooManyAttributes), "{value}");
        assert_eq!(parameters(&page(150_000, value)), Err(Refusal::TooManyAttributes), "{value}");
    }
}

#[test]
fn long_values_comments_and_scripts_are_not_taken_for_attributes() {
    let words = "a<b c ".repeat(100_000);
    for markup in
        [format!("<img alt='{words}'>"), format!("<!--{words}-->"), format!("<script>{words}</script>")]
    {
        assert_eq!(parameters(&format!("{FORM}1 < 2{markup}<input name=q>")), Ok(1));
    }
}

#[test]
fn a_pattern_past_the_limits_is_refused() {
    let page = |pattern: String| parameters(&format!("{FORM}<input name=q pattern='{pattern}'>"));
    let nested = |depth| format!("{}a{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(page(nested(100)), Ok(1));
    assert_eq!(page(nested(1_000_000)), Err(Refusal::PatternTooComplex));
    assert_eq!(page("(a)".repeat(40_000)), Err(Refusal::PatternTooComplex));
    assert_eq!(page("a{1,99999999999999999999}".into()), Err(Refusal::PatternTooComplex));
}

#[test]
fn attributes_that_misnesting_copies_without_end_are_refused() {
    let page = |copies| format!("{FORM}<p><b title={}>{}", "x".repeat(1 << 20), "<p>x".repeat(copies));
    assert_eq!(parameters(&page(10)), Ok(0));
    assert_eq!(parameters(&page(1_000_000)), Err(Refusal::TooManyCopies));
}

#[test]
fn text_that_a_page_repeats_past_the_limit_is_refused() {
    let words = "a few words ".repeat(90_000);
    let pages: [&dyn Fn(usize) -> String; 4] = [
        &|copies| format!("<input id=a name=a>{}{words}", "<label for=a>".repeat(copies)),
        &|copies| {
            let labelled = |n| format!("<input type=radio name=r id=c{n}><label for=c{n}>");
            repeated(copies, labelled) + &words
        },
        &|copies| {
            let group = |n| format!("<input type=radio name=r{n}>").repeat(2);
            format!("<fieldset toolparamdescription='{words}'>{}", repeated(copies, group))
        },
        &|copies| repeated(copies, |n| format!("<select name=s{n}><option value=v><object>")) + &words,
    ];
    for (index, page) in pages.iter().enumerate() {
        assert!(parameters(&(FORM.to_owned() + &page(3))).is_ok(), "{index}");
        assert_eq!(parameters(&(FORM.to_owned() + &page(100))), Err(Refusal::TooMuchText), "{index}");
    }
}

#[test]
fn work_that_a_page_repeats_past_the_limit_is_refused() {
    // Each label looks the id up again.
    let page = |labels| {
        let id = "i".repeat(1 << 20);
        let host =
            format!("<p id=a><template shadowrootmode=open shadowrootreferencetarget={id}></template>");
        format!("{FORM}<input name=q>{host}{}", "<label for=a></label>".repeat(labels))
    };
    assert_eq!(parameters(&page(10)), Ok(1));
    assert_eq!(parameters(&page(10_000)), Err(Refusal::TooMuchWork));
}

#[test]
fn frames_share_the_limits_of_their_page() {
    let frames = |count| {
        let copied = format!("<p><b title={}>{}", "x".repeat(1 << 16), "<p>x".repeat(800));
        let page = Document::parse(&format!("<iframe srcdoc='{copied}'></iframe>").repeat(count))?;
        framed_documents(&page).map(|frames| frames.len())
    };
    assert_eq!(frames(2), Ok(2));
    assert_eq!(frames(3), Err(Refusal::TooManyCopies));
}
