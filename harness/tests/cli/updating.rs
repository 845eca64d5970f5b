//! `--update` changes only what a run has evidence for, and nothing else about the file.

use std::fs;

use webmcp_conform::{Change, Expectations, Info, Known, Status, Suite};

use crate::common::Scratch;
use crate::fixtures::case;
use crate::saved_files::variants;
use crate::scripted;

crate::trials!(
    it_names_the_implementation_and_says_what_changed,
    another_implementation_is_refused,
    an_unnamed_file_is_recognised_by_its_cases,
    another_suite_removes_nothing,
    a_broken_run_is_refused,
    a_case_with_no_verdict_keeps_its_reason,
    updates_at_once_lose_nothing,
    comments_stay_with_what_they_explain,
    a_file_stays_as_it_was_saved,
    a_file_keeps_its_permissions
);

const UPDATE: &str = "run --suite cases.toml --expectations known.toml --update";

fn with_known(text: impl AsRef<[u8]>) -> Scratch {
    let cases = [case("good", r#"["t"]"#), case("bad", "[]"), case("worse", "[]")];
    Scratch::new().with("cases.toml", cases.concat()).with("known.toml", text)
}

/// Runs a command that must leave the file as it is, and gives what it said.
#[track_caller]
fn leaves_alone(scratch: &Scratch, arguments: &[&str], code: i32) -> String {
    let before = fs::read(scratch.path("known.toml")).unwrap();
    let ended = scratch.command(arguments);
    assert_eq!(ended.code, Some(code), "{ended:?}");
    assert_eq!(fs::read(scratch.path("known.toml")).unwrap(), before);
    ended.stderr
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn it_names_the_implementation_and_says_what_changed() {
    let scratch = with_known("[[known]]\nreason = 'Mine'\ncases = ['good', 'bad']\n");
    let said = scratch.run(UPDATE, 0).stderr;
    for line in ["removed good: Mine", "added worse: Unexplained", "1 added, 1 removed"] {
        assert!(said.contains(line), "{said}");
    }
    let start =
        "format = 1\nimplementation = \"reference\"\n\n[[known]]\nreason = 'Mine'\ncases = ['bad']\n\n";
    assert!(scratch.read("known.toml").starts_with(start), "{}", scratch.read("known.toml"));
    assert_eq!(fs::read_dir(scratch.root()).unwrap().count(), 2);
}

fn another_implementation_is_refused() {
    for name in ["implementation = 'chromium'", "implementation = 'reference'\nhost = 'firefox'"] {
        let scratch = with_known(format!("{name}\n[[known]]\nreason = 'Mine'\ncases = ['good']\n"));
        assert!(leaves_alone(&scratch, &words(UPDATE), 2).contains("the expectations are those of"));
        let reading = UPDATE.replace(" --update", "");
        assert!(
            leaves_alone(&scratch, &words(&reading), 1).contains("warning: the expectations are those of")
        );
    }
}

fn an_unnamed_file_is_recognised_by_its_cases() {
    let ids: Vec<_> = (0..12).map(|number| format!("c{number}")).collect();
    let scratch = with_known(format!("[[known]]\nreason = 'Mine'\ncases = {ids:?}\n"))
        .with("cases.toml", ids.iter().map(|id| case(id, r#"["t"]"#)).collect::<String>());
    for filter in ["", " c3"] {
        let said = leaves_alone(&scratch, &words(&format!("{UPDATE}{filter}")), 2);
        assert!(said.contains("implementation = \"reference\""), "{said}");
    }
    scratch.write("known.toml", format!("implementation = 'reference'\n{}", scratch.read("known.toml")));
    assert!(scratch.run(UPDATE, 0).stderr.contains("12 removed"));
}

fn another_suite_removes_nothing() {
    let scratch = with_known("[[known]]\nreason = 'Mine'\ncases = ['elsewhere']\n");
    assert!(leaves_alone(&scratch, &words(UPDATE), 2).contains("none of the cases"));

    let built_in = &Suite::embedded().unwrap().cases[0].id;
    let scratch = with_known(format!(
        "[[known]]\nreason = 'Mine'\ncases = ['bad', 'worse', '{built_in}']\n\
         [[known]]\nreason = 'Of another file'\ncases = ['elsewhere']\n"
    ));
    leaves_alone(&scratch, &words(UPDATE), 1);
}

fn a_broken_run_is_refused() {
    let scratch = with_known("[[known]]\nreason = 'Mine'\ncases = ['bad']\n");
    for (answer, cause) in
        [("error", "the run is broken"), ("exit", "the run is broken"), ("skip", "nothing was tested")]
    {
        let adapter = scripted::adapter(answer);
        let said = leaves_alone(&scratch, &[&words(UPDATE)[..], &["--exec", &adapter]].concat(), 2);
        assert!(said.contains(cause), "{said}");
    }
}

fn a_case_with_no_verdict_keeps_its_reason() {
    for answer in ["hang", "exit", "error", "skip"] {
        let odd = case("odd", "[]").replace("</form>", &format!("</form>{answer}"));
        let scratch = with_known("[[known]]\nreason = 'Mine'\ncases = ['odd']\n")
            .with("cases.toml", case("good", r#"["t"]"#) + &odd);
        let (adapter, timeout) = (scripted::adapter("page"), if answer == "hang" { "3" } else { "60" });
        let arguments = [&words(UPDATE)[..], &["--exec", &adapter, "--timeout", timeout]].concat();
        assert!(leaves_alone(&scratch, &arguments, 1).contains("kept odd"));
    }
}

fn updates_at_once_lose_nothing() {
    let ids: Vec<_> = (1..=8).map(|number| format!("c{number}")).collect();
    let scratch = Scratch::new().with("cases.toml", ids.iter().map(|id| case(id, "[]")).collect::<String>());
    std::thread::scope(|scope| {
        for shard in 1..=8 {
            let scratch = &scratch;
            scope.spawn(move || scratch.run(&format!("{UPDATE} --shard {shard}/8"), 0));
        }
    });
    let mut entries = Expectations::load(&scratch.path("known.toml")).unwrap().entries().to_vec();
    entries[0].cases.sort();
    assert_eq!((entries.len(), &entries[0].cases), (1, &ids));
}

fn comments_stay_with_what_they_explain() {
    let before = "# Header\n\n# Of the first\n[[known]]\nreason = 'a'\ncases = ['a']\n\n# Heading\n\n# Of the second\n\
        [[known]]\nreason = 'b'\ncases = ['b']\n\n[[known]]\nreason = 'c'\ncases = [\n  'c', # Of c\n  # Above\n  \
        'd', # Of d\n  'e', # Of e\n  'f' # Of f\n]\n\n[[known]]\nreason = 'Empty'\n# End\n";
    let after = "# Header\n\nformat = 1\nimplementation = \"mine\"\nhost = \"firefox\"\n\n# Heading\n\n\
        [[known]]\nreason = 'c'\ncases = [\n  'c', # Of c\n  # Above\n  'e', # Of e\n  \"g\",\n]\n\n\
        [[known]]\nreason = 'Empty'\n# End\n";
    let joining = Known { reason: "c".into(), cases: vec!["g".into()], ..Known::draft("", Status::Fail) };
    let mut change = Change::adding(vec![joining]);
    change.removed.extend(["a", "b", "d", "f"].map(|id| (id.into(), String::new())));
    let info = Info { name: "mine".into(), host: Some("firefox 153.0".into()), ..Info::default() };
    let changed = |text: &str| {
        Expectations::parse("known.toml".as_ref(), text.into()).unwrap().text_after(&change, &info).unwrap()
    };
    assert_eq!(changed(before), after);
    for header in ["# Header", "# Header\n[[known]]\nreason = 'a'\ncases = ['a']"] {
        assert!(changed(header).starts_with("# Header\nformat = 1\n"), "{}", changed(header));
    }
}

fn a_file_stays_as_it_was_saved() {
    let stale = "# Año\n[[known]]\nreason = 'é'\ncases = ['good', 'bad', 'worse']\n";
    let clean = with_known(stale);
    clean.run(UPDATE, 0);
    for (before, after) in variants(stale).into_iter().zip(variants(&clean.read("known.toml"))) {
        let scratch = with_known(before);
        leaves_alone(&scratch, &words(&format!("{UPDATE} bad")), 0);
        scratch.run(UPDATE, 0);
        assert_eq!(fs::read(scratch.path("known.toml")).unwrap(), after);
    }
}

fn a_file_keeps_its_permissions() {
    let scratch = with_known("");
    let path = scratch.path("known.toml");
    #[cfg(unix)]
    {
        use std::os::unix::fs::{PermissionsExt, symlink};
        fs::set_permissions(&path, fs::Permissions::from_mode(0o640)).unwrap();
        symlink("known.toml", scratch.path("link.toml")).unwrap();
        scratch.run(&UPDATE.replace("known", "link"), 0);
        assert!(scratch.path("link.toml").is_symlink() && scratch.read("known.toml").contains("bad"));
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o640);
    }
    scratch.write("known.toml", "");
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(leaves_alone(&scratch, &words(UPDATE), 2).contains("read-only"));
}
