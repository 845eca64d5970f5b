//! Connections with and without TLS, behind one trait.

use std::io::{self, BufReader, Read, Write};
use std::net::TcpStream;

use rustls::StreamOwned;

/// A connection whose reads are buffered.
pub(super) trait Stream: Read + Write {
    fn socket(&self) -> &TcpStream;
}

pub(super) struct Plain(BufReader<TcpStream>);

impl Plain {
    pub fn new(socket: TcpStream) -> Self {
        Self(BufReader::new(socket))
    }
}

impl Read for Plain {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

impl Write for Plain {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.get_mut().flush()
    }
}

impl Stream for Plain {
    fn socket(&self) -> &TcpStream {
        self.0.get_ref()
    }
}

impl<C> Stream for StreamOwned<C, TcpStream>
where
    Self: Read + Write,
{
    fn socket(&self) -> &TcpStream {
        &self.sock
    }
}
