//! Whether the value of a URL input or an email input is valid.

use url::Url;

use super::unicode::Unicode;

/// Whether Chromium takes the text for an absolute URL, or `None` if the model cannot be sure.
///
/// It follows the URL standard, except in hosts and in schemes that it has a use for.
pub(crate) fn is_url(text: &str) -> Option<bool> {
    let has_tab = text.contains('\t');
    let text = text.trim_matches(|c| c <= ' ').replace(['\t', '\n', '\r'], "").to_ascii_lowercase();
    let Some((scheme, rest)) =
        text.split_once(':').filter(|(scheme, _)| Url::parse(&format!("{scheme}:a")).is_ok())
    else {
        return Some(false);
    };
    let authority = |rest: &str| rest.split(['/', '?', '#']).next().unwrap_or_default().to_owned();
    let is_plain = |host: String| {
        !host.ends_with('@')
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b".-_:@".contains(&byte))
    };
    let is_sure = match scheme {
        "http" | "https" | "ws" | "wss" | "ftp" => {
            return is_web_authority(&authority(rest.replace('\\', "/").trim_start_matches('/')));
        }
        // What else may stand for a host depends on the operating system.
        "file" => rest.starts_with("///") || rest.starts_with("//localhost/"),
        "filesystem" | "devtools" | "isolated-app" => false,
        _ if scheme.starts_with("chrome") || has_tab => false,
        _ => {
            rest.strip_prefix("//").is_none_or(|rest| is_plain(authority(rest)) && Url::parse(&text).is_ok())
        }
    };
    is_sure.then_some(true)
}

/// Chromium allows a space in a host, and does not decode the Punycode of one that is all ASCII.
fn is_web_authority(authority: &str) -> Option<bool> {
    let parses = |authority: &str| Url::parse(&format!("http://{authority}/")).is_ok();
    let host = authority.rsplit('@').next().unwrap_or_default().replace("%20", " ");
    if host.is_ascii() && !host.contains('%') {
        return Some(parses(&host.replace(' ', "_").replace("xn--", "xn__")));
    }
    let unicode = Unicode::default();
    let is_settled = host.chars().all(|c| unicode.has(c, "Assigned", None).is_some());
    (is_settled && parses(&host)).then_some(true)
}

/// HTML's valid email address.
pub(crate) fn is_email(text: &str) -> bool {
    let is_label = |label: &str| {
        (1..=63).contains(&label.len())
            && label.trim_matches('-') == label
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    let is_local = |byte: u8| byte.is_ascii_alphanumeric() || b".!#$%&'*+/=?^_`{|}~-".contains(&byte);
    text.split_once('@').is_some_and(|(local, domain)| {
        !local.is_empty() && local.bytes().all(is_local) && domain.split('.').all(is_label)
    })
}
