//! What a page asked of the network, and what came of it.

use serde::ser::{Serialize, SerializeMap, Serializer};

/// The most of a body that is kept for showing.
pub(crate) const MAX_SHOWN_BYTES: usize = 1 << 20;

/// One HTTP request, or one message on a WebSocket.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// What kind of traffic it is.
    pub kind: RequestKind,
    /// The HTTP method, or `MESSAGE` or `CLOSE` on a WebSocket.
    pub method: String,
    /// The whole address.
    pub url: String,
    /// The `Content-Type` of the body.
    pub content_type: Option<String>,
    /// The first MiB of the body, as text.
    pub body: String,
    /// Whether it was let through.
    pub fate: Fate,
    /// The server's answer, if it was let through and one came.
    pub reply: Option<Reply>,
}

/// The kinds of traffic that are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RequestKind {
    /// A new document for a tab or a popup.
    Navigation,
    /// A new document for a frame.
    Frame,
    /// Anything that a document or a worker fetches.
    Resource,
    /// The opening of a WebSocket, or a message on one.
    WebSocket,
}

/// What was done with a request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It went to its server.
    Sent,
    /// It was made during a call whose requests are not to be sent.
    HeldBack,
    /// It was for an origin that the user did not name.
    Blocked,
    /// No trusted connection to its server could be made, for this reason.
    Unreachable(String),
}

/// The head of a server's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// The HTTP status code.
    pub status: u16,
    /// The `Location` header.
    pub location: Option<String>,
    /// The first MiB of the page that a call navigated to, which the browser is not given.
    pub page: Option<String>,
}

impl Request {
    /// Whether it was kept from its server on purpose.
    pub fn is_withheld(&self) -> bool {
        matches!(self.fate, Fate::HeldBack | Fate::Blocked)
    }
}

/// The start of a body as text.
pub(crate) fn shown(body: &[u8]) -> String {
    String::from_utf8_lossy(&body[..body.len().min(MAX_SHOWN_BYTES)]).into_owned()
}

impl Serialize for Request {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_map(None)?;
        fields.serialize_entry("kind", &self.kind)?;
        fields.serialize_entry("method", &self.method)?;
        fields.serialize_entry("url", &self.url)?;
        fields.serialize_entry("contentType", &self.content_type)?;
        fields.serialize_entry("body", &self.body)?;
        fields.serialize_entry("sent", &(self.fate == Fate::Sent))?;
        match &self.fate {
            Fate::Sent => {}
            Fate::HeldBack => fields.serialize_entry("reason", "held-back")?,
            Fate::Blocked => fields.serialize_entry("reason", "blocked")?,
            Fate::Unreachable(error) => {
                fields.serialize_entry("reason", "unreachable")?;
                fields.serialize_entry("error", error)?;
            }
        }
        if let Some(reply) = &self.reply {
            fields.serialize_entry("status", &reply.status)?;
            reply.page.iter().try_for_each(|page| fields.serialize_entry("page", page))?;
        }
        fields.end()
    }
}
