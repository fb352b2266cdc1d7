//! Serves a folder to this machine alone. Browsers load no module from a `file:` address.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path};
use std::thread;

use anyhow::{Result, anyhow};
use tiny_http::{Header, Request, Response, Server};

pub fn listen(port: u16) -> Result<Server> {
    Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot serve on port {port}: {error}; choose another with --port")
    })
}

/// Prints the address, and answers until the program is stopped.
pub fn serve(server: &Server, site: &Path) {
    println!("Serving at http://{}/", server.server_addr());
    thread::scope(|scope| {
        for request in server.incoming_requests() {
            scope.spawn(|| answer(request, site));
        }
    });
}

fn answer(request: Request, site: &Path) {
    let found = file_for(request.url()).map(|file| site.join(file));
    let opened = (found.filter(|file| file.is_file()))
        .and_then(|file| Some((File::open(&file).ok()?, content_type(&file))));
    // A browser that has left the page needs no answer.
    let _ = match opened {
        Some((file, kind)) => request.respond(Response::from_file(file).with_header(kind)),
        None => request.respond(Response::empty(404)),
    };
}

/// The path within the site that an address names; none if it would lead outside.
fn file_for(url: &str) -> Option<&Path> {
    let path = match url.split('?').next()?.strip_prefix('/')? {
        "" => Path::new("index.html"),
        path => Path::new(path),
    };
    let is_name = |part| matches!(part, Component::Normal(_));
    path.components().all(is_name).then_some(path)
}

fn content_type(file: &Path) -> Header {
    let kind = match file.extension().and_then(|end| end.to_str()) {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    Header::from_bytes("Content-Type", kind).expect("it is ASCII")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_names_a_file_within_the_site() {
        assert_eq!(file_for("/?example=a"), Some(Path::new("index.html")));
        assert_eq!(file_for("/assets/a.glb"), Some(Path::new("assets/a.glb")));
        for outside in ["/../a", "/assets/../../a", "//a", "a", ""] {
            assert_eq!(file_for(outside), None, "{outside}");
        }
    }
}
