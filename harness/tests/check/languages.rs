//! Source files: what they show is judged at its true place, and what they leave open is not.

use webmcp_conform_check::{Checked, Unjudged, check_file, check_rendered};
use webmcp_conform_model::decode;

/// The sources here write `TOOL` for the attributes of a sound form that waits for the user.
fn expand(source: &str) -> String {
    crate::expand(source).replace("TOOL", r#"toolname="t" tooldescription="Does""#)
}

fn checked(name: &str, source: &str) -> Result<Checked, Unjudged> {
    check_file(name.as_ref(), &decode(expand(source).as_bytes()).unwrap())
}

/// Each source must have a tool form, and just these rules at just these places.
fn assert_finds(name: &str, sources: &[(&str, &[(&str, &str)])]) {
    let mut wrong = Vec::new();
    for (source, expected) in sources {
        let (checked, text) = (checked(name, source).unwrap(), expand(source));
        let found: Vec<_> =
            checked.diagnostics.into_iter().map(|found| (found.rule.name, &text[found.span])).collect();
        if found != *expected || checked.tool_forms == 0 {
            wrong.push(format!("{source}\n  {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
#[rustfmt::skip]
fn faults_in_jsx() {
    assert_finds("a.tsx", &[
        ("/* é */ <form toolname={'a b'} tooldescription='d' toolautosubmit='' />", &[("invalid-name", "toolname={'a b'}")]),
        ("<form {...({ toolname: 'a b', tooldescription: d } as any)}><button /></form>", &[("invalid-name", "toolname: 'a b'")]),
        ("<form onSubmit={(e) => send(e)} toolname='t'><button /></form>", &[("missing-description", "<form onSubmit={(e) => send(e)} toolname='t'>")]),
        ("<form TOOL toolautosubmit={false}>{error && <p>{error}</p>}</form>", &[("no-submit-button", r#"<form toolname="t" tooldescription="Does" toolautosubmit={false}>"#)]),
        ("<form TOOL><input name='q' value={q} /><Submit /></form>", &[("undescribed-parameter", "<input name='q' value={q} />")]),
        ("<form TOOL><label>A<input required /></label><Go /></form>", &[("unnamed-required", "<input required />")]),
        ("<form TOOL>{xs.map(x => <input name={x} />)}<Go /></form>", &[("undescribed-parameter", "<input name={x} />")]),
        ("<form TOOL><input type='number' name='n' min={1} max={-1} TPD='N' /><Go /></form>", &[("unsatisfiable", "<input type='number' name='n' min={1} max={-1} toolparamdescription='N' />")]),
        (r"<form TOOL><input name='a' pattern='[\w-]' TPD='A' /><Go /></form>", &[("invalid-pattern", r"pattern='[\w-]'")]),
        ("<><form TOOL><Go /></form><form tooldescription='d' toolname='t'><Go /></form></>", &[("duplicate-name", "toolname='t'")]),
        ("<form TOOL onSubmit={e => e.preventDefault()}><Go /></form>", &[("prevented-without-response", "onSubmit={e => e.preventDefault()}")]),
        ("<form style={{ display: 'none' }} TOOL><Go /></form>", &[("hidden-review-form", r#"<form style={{ display: 'none' }} toolname="t" tooldescription="Does">"#)]),
        ("<form><Dialog body={<form toolname='' tooldescription='d'><Go /></form>} /></form>", &[("invalid-name", "toolname=''")]),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_jsx_leaves_open() {
    assert_finds("a.jsx", &[
        ("<form toolname='ask' onSubmit={(e) => send(e)} tooldescription='Asks'><button /></form>", &[]),
        ("<form toolname={`edit_${id}`} {...rest}>{children}</form>", &[]),
        ("<form TOOL><label htmlFor='q'>{t('q')}</label><input id='q' name='q' /><button disabled={busy} /></form>", &[]),
        ("<form TOOL><Label htmlFor='q' /><input id='q' name='q' /><Field TPD='A'><input name='a' /></Field></form>", &[]),
        ("<form TOOL><input {...register('a')} required /><input type={kind} /></form>", &[]),
        ("<form TOOL>{long ? <textarea name='a' TPD='A' /> : <input name='a' TPD='A' />}<Go /></form>", &[]),
        ("<form TOOL><select name='s' TPD='S' required><option value=''>Pick</option>{options}</select><Go /></form>", &[]),
        ("<form TOOL>{xs.map(x => <input type='radio' name='r' value={x} />)}<Go /></form>", &[]),
        ("<><form id='f' TOOL /><Footer><Button form='f' /></Footer></>", &[]),
        ("const A = () => <form TOOL><label htmlFor='q'>Q</label><input id='q' name='q' /><button /></form>, \
          B = () => <form TOOL><label htmlFor='q'>Q</label><input id='q' name='q' /><button /></form>", &[]),
        ("// <form toolname>\n<form TOOL>{/* <input required> */}<table><Row /><tr><td><button /></td></tr></table></form>", &[]),
        ("<form TOOL ref={form} onSubmit={e => e.preventDefault()} hidden={!open}><Go /></form>", &[]),
    ]);
}

#[test]
#[rustfmt::skip]
fn vue() {
    assert_finds("a.vue", &[
        ("<script>let a = '<form>'</script><template><form toolname='a b' :tooldescription='d'><Go/></form></template>", &[("invalid-name", "toolname='a b'")]),
        ("<template><form TOOL><template v-if='a > 1'><input\r\n required/></template>{{ a < b }}<el-button/></form></template>", &[("unnamed-required", "<input\r\n required/>")]),
        ("<template><form TOOL @submit.prevent><slot/></form></template>", &[("prevented-without-response", "@submit.prevent")]),
        ("<template><form v-bind='all' :toolname='n'><Input name='a' required/><input :name='b' :TPD='c'></form></template>", &[]),
        ("<template><form v-if='a' TOOL><Go/></form><form v-else TOOL><button :disabled='b'/></form><!-- <form toolname> --></template>", &[]),
        ("<template><form TOOL><label v-text='l' for='a'/><select id='a' name='a'><option v-for='o in all' :value='o'/></select><Go/></form></template>", &[]),
    ]);
}

#[test]
#[rustfmt::skip]
fn svelte() {
    assert_finds("a.svelte", &[
        ("<form onsubmit={(e) => { send(e, '}') }} toolname='a b' {tooldescription}><Go /></form>", &[("invalid-name", "toolname='a b'")]),
        ("<form TOOL>{#each all as a}<input name=\"f{a[\"id\"]}\">{/each}<button /></form>", &[("undescribed-parameter", "<input name=\"f{a[\"id\"]}\">")]),
        ("<form TOOL>{#if a < 1}<input name=a TPD=A>{:else}<textarea name=a TPD=A />{/if}{@render actions()}</form>", &[]),
        ("<form toolname=\"edit {id}\" {...rest}><input {name} required TPD={d} /><button disabled={busy} /></form><style>a { b: c }</style>", &[]),
    ]);
}

#[test]
#[rustfmt::skip]
fn templates() {
    let comments = [
        "{{-- X --}}", "{# X #}", "{{!-- X --}}", "{{! X }}", "{{/* X */}}", "<%# X %>", "<%-- X --%>", "@* X *@",
        "{% comment %}X{% endcomment %}", "<?php /* X */ ?>",
    ];
    for comment in comments {
        let source = comment.replace('X', "Each <form toolname> é") + "<form TOOL><input required><button>";
        assert_finds("a.blade.php", &[(&source, &[("unnamed-required", "<input required>")])]);
    }
    assert_finds("a.blade.php", &[
        (r#"<form action="{{ route("a") }}" {{ $a->b }} toolname="a b" tooldescription="d"><x-button />"#, &[("invalid-name", r#"toolname="a b""#)]),
        (r#"<form TOOL @submit="a > b"><input name=a TPD="@lang("a")" @disabled($a->b)>@include('actions')"#, &[]),
        (r#"<form @if($a->b) TOOL @endif><x-input name="a" TPD="A" /><flux:button />"#, &[]),
    ]);
    assert_finds("a.html", &[
        (r#"<form action="<?= $a->url("x") ?>" TOOL><input value=<%= a %> required><button>"#, &[("unnamed-required", "<input value=<%= a %> required>")]),
        ("<p>{{ opens</p><form TOOL><input required><button></form><p>}}", &[("unnamed-required", "<input required>")]),
        ("<style>@media print{#a{}}</style><form TOOL><input required><button></form>#}", &[("unnamed-required", "<input required>")]),
        ("<form TOOL>{% if a %}<input name=a TPD=A>{% endif %}{% if b %}<input name=a TPD=A>{% endif %}{{> actions}}", &[]),
    ]);
}

#[test]
fn a_rendered_page_has_no_placeholders() {
    let found = check_rendered("<form toolname='{{ name }}' :tooldescription=d toolautosubmit>").unwrap();
    let rules: Vec<_> = found.diagnostics.iter().map(|found| found.rule.name).collect();
    assert_eq!(rules, ["missing-description", "invalid-name"]);
}

#[test]
fn the_scripts_of_a_rendered_page_may_do_anything() {
    let form = expand("<form TOOL hidden onsubmit='return false'><button></form>");
    let faults = |page: &str| check_rendered(page).unwrap().diagnostics.len();
    assert_eq!((faults(&form), faults(&format!("{form}<script></script>"))), (2, 0));
}

#[test]
fn forms_that_only_code_makes_are_owned_up_to() {
    for (name, source, expected) in [
        ("a.ts", "html`<form TOOL>`", true),
        ("a.js", "form.setAttribute('toolname', name)", true),
        ("a.jsx", "const tool = { toolname: 't' }, a = <form {...tool} />", true),
        ("a.vue", "<template><UForm TOOL /></template>", true),
        ("a.php", "<?php echo '<form TOOL>';", true),
        ("a.js", "// <form TOOL>\nlog(event.toolName)", false),
    ] {
        let checked = checked(name, source).unwrap();
        assert_eq!((checked.has_unjudged_forms, checked.diagnostics.len()), (expected, 0), "{source}");
    }
}

#[test]
fn a_file_that_cannot_be_judged_says_why() {
    let reason = |name, source: &str| checked(name, source).unwrap_err();
    assert!(matches!(reason("a.jsx", "\n<form TOOL>"), Unjudged::Syntax { line: 2, .. }));
    assert!(matches!(reason("a.svelte", "<form TOOL>\n{#if a"), Unjudged::Syntax { line: 2, .. }));
    assert_eq!(reason("a.vue", "<template lang='pug'>form(TOOL)</template>"), Unjudged::Unsupported);
    assert_eq!(reason("a.astro", "<form TOOL>"), Unjudged::Unsupported);
    assert_eq!(reason("a.js", &format!("toolname; {}", "(".repeat(100_000))), Unjudged::ScriptTooLarge);
    assert!(matches!(reason("a.js", &format!("toolname; {}", "!".repeat(20_000))), Unjudged::Syntax { .. }));
}

#[test]
fn damaged_sources_never_panic() {
    let source = expand(
        "<template><form TOOL é={é}@é(é) :a='{{é}}'>{#é}<%é%>{/if}<É/><input {a} required=é></é></form></template>",
    );
    for name in ["a.vue", "a.svelte", "a.blade.php", "a.html"] {
        let cuts = || source.char_indices().map(|(index, _)| index);
        let damaged = cuts().flat_map(|cut| {
            [
                source[..cut].to_owned(),
                [&source[..cut], &source[source.ceil_char_boundary(cut + 2)..]].concat(),
            ]
        });
        let mut spans = 0;
        for text in damaged {
            let diagnostics = checked(name, &text).map(|checked| checked.diagnostics).unwrap_or_default();
            spans += diagnostics.into_iter().filter(|found| !text[found.span.clone()].is_empty()).count();
        }
        assert!(spans > 0, "{name}");
    }
}
