//! Messages on a browser's loopback WebSocket.

use std::io::{self, ErrorKind};
use std::net::TcpStream;

use anyhow::{Context, Result, anyhow};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Error, Message};
use url::Url;
use webmcp_conform_system::interrupt;

use super::{STALL_TIMEOUT, Transport};

pub(crate) struct WebSocket(tungstenite::WebSocket<TcpStream>);

impl WebSocket {
    pub fn connect(url: &str) -> Result<Self> {
        let addresses = Url::parse(url)?.socket_addrs(|| None)?;
        let stream = TcpStream::connect(&*addresses).with_context(|| format!("cannot connect to {url}"))?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(STALL_TIMEOUT))?;
        stream.set_write_timeout(Some(STALL_TIMEOUT))?;
        // A browser sends a whole message as one frame, and a large page's tools pass the default limit.
        let config = WebSocketConfig::default().max_frame_size(None).max_message_size(None);
        let (socket, _) = tungstenite::client::client_with_config(url, stream, Some(config))
            .map_err(|error| anyhow!("{url} refused a WebSocket: {error}"))?;
        socket.get_ref().set_read_timeout(Some(interrupt::POLL))?;
        Ok(Self(socket))
    }
}

impl Transport for WebSocket {
    fn send(&mut self, message: &str) -> io::Result<()> {
        self.0.send(Message::text(message)).map_err(io::Error::other)
    }

    fn poll(&mut self) -> io::Result<Vec<u8>> {
        match self.0.read() {
            Ok(Message::Text(text)) => Ok(text.as_bytes().into()),
            // A ping, or a close that the next read reports.
            Ok(_) => Err(ErrorKind::WouldBlock.into()),
            Err(Error::Io(error)) => Err(error),
            Err(error) => Err(io::Error::other(error)),
        }
    }
}
