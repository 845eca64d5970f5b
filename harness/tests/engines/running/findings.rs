//! What `check` learns by calling tools.

use super::server::Server;
use super::{each, form, json};

crate::trials!(; with_chromium: faults_that_only_a_call_shows, sound_pages_raise_no_alarm, a_blocked_library_is_not_the_pages_fault);

const FIELD: &str = "<input name=q toolparamdescription=Query>";

fn reviewed(name: &str, attributes: &str) -> String {
    format!(
        "<form id={name} toolname={name} tooldescription=Does {attributes}>{FIELD}<button>Go</button></form>"
    )
}

fn faults_that_only_a_call_shows() {
    let script = "<style>.closed { display: none }</style><script>
        const answer = (response) => (event) => { event.preventDefault(); event.respondWith(response); };
        posts.onsubmit = async (event) => {
            event.preventDefault();
            await fetch('/order', { method: 'POST' });
            event.respondWith(Promise.resolve('too late'));
        };
        hangs.onsubmit = answer(new Promise(() => {}));
        shouts.q.oninput = ({ target }) => (target.value = target.value.toUpperCase());
        addEventListener('toolactivated', () => {});
        document.modelContext.addEventListener('toolcanceled', () => {});
    </script>";
    let page =
        [form("hangs", ""), form("posts", ""), reviewed("shut", "class=closed"), form("shouts", FIELD)]
            .concat();
    let server = Server::http(&[("/", &(page + script))]);
    let line = json(&["check", &server.origin], 1);
    let expected = [
        "dead-listener",
        "dead-listener",
        "never-settles",
        "prevented-without-response",
        "hidden-review-form",
        "value-not-kept",
    ];
    assert_eq!(each(&line["diagnostics"], "rule"), expected, "{line:#}");
    let messages = each(&line["diagnostics"], "message");
    assert!(messages[3].contains("the page sends `POST /order` all the same"), "{line:#}");
    assert!(messages[5].ends_with(r#"but the form holds `"EXAMPLE"`"#), "{line:#}");
    assert!(server.received().iter().all(|request| request == "GET /"));
}

fn sound_pages_raise_no_alarm() {
    let script = "<script>
        const socket = new WebSocket(`ws://${location.host}/socket`);
        const answer = (respond) => (event) => { event.preventDefault(); event.respondWith(respond()); };
        fetches.onsubmit = answer(() => fetch('/search').then((response) => response.json()));
        asks.onsubmit = answer(() => new Promise((resolve) => { socket.onmessage = resolve; socket.send('ask'); }));
        slow.onsubmit = answer(() => new Promise((resolve) => setTimeout(resolve, 4000, 'done')));
        for (const target of [window, document.modelContext]) target.addEventListener('toolactivated', () => (opens.hidden = false));
    </script>";
    let page =
        [form("asks", ""), form("fetches", FIELD), reviewed("opens", "hidden"), form("slow", "")].concat();
    let server = Server::http(&[("/", &(page + script))]);
    let line = json(&["check", &server.origin, "--deny-warnings"], 0);
    assert_eq!((each(&line["diagnostics"], "rule").len(), line["calls"].as_u64()), (0, Some(4)), "{line:#}");
    let doubt = |tool| {
        format!("cannot tell whether `{tool}` works: its result depends on a request that was held back")
    };
    assert_eq!(line["notes"], serde_json::json!([doubt("asks"), doubt("fetches")]));
}

fn a_blocked_library_is_not_the_pages_fault() {
    let library = Server::http(&[]);
    let script = "onsubmit = (event) => { event.preventDefault(); event.respondWith(library.search()); }";
    let page = format!(
        "{}<script src={}/library.js></script><script>{script}</script>",
        form("t", ""),
        library.origin
    );
    let line = json(&["check", &Server::http(&[("/", &page)]).origin, "--deny-warnings"], 0);
    assert_eq!(
        line["notes"][1],
        "cannot tell whether `t` works: its handler seems to need a script that was blocked"
    );
}
