//! A small server of its own for the browser's replay page. It has no database and no world.

use std::{
    io::{self, Write},
    net::SocketAddr,
    sync::Arc,
};

use axum::{
    http::HeaderMap,
    response::Response,
    routing::{get, post},
};
use hyper::server::conn::http1;
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use parking_lot::Mutex;
use tokio::{net::TcpListener, runtime::Runtime, task::block_in_place};

use super::{
    auth::bearer,
    reply::{ReplyResult, document},
    web,
};
use crate::{
    banner,
    error::{Error, failed},
    refusals,
    token::{digest, secret},
};

/// Serves the replay page until the process is ended, and prints its link. `answer` is given each of
/// the page's queries, as `warfog::Replay::request` takes them.
///
/// It starts its own runtime, so call it from outside any.
///
/// # Errors
/// If the address cannot be used.
pub fn serve_replay(
    address: SocketAddr,
    answer: impl FnMut(&str) -> String + Send + 'static,
) -> Result<(), Error> {
    // A recording holds every secret of its game, and other pages and users can reach this port.
    let token = secret().map_err(failed("cannot make a token"))?;
    let (expected, answer) = (digest(&token), Arc::new(Mutex::new(answer)));
    let query = move |headers: HeaderMap, query: String| async move {
        if bearer(&headers).map(digest) != Some(expected) {
            return ReplyResult::<Response>::Err(refusals::unauthorized().into());
        }
        Ok(document(block_in_place(|| answer.lock()(&query))))
    };
    let page = get(async || web::page("client/replay/main.js"));
    let router = web::files().route("/", page).route("/query", post(query));

    let cannot_listen = failed(format!("cannot listen on {address}"));
    Runtime::new().map_err(failed("cannot start the runtime"))?.block_on(async {
        let listener = TcpListener::bind(address).await.map_err(&cannot_listen)?;
        let url = banner::url(listener.local_addr().map_err(&cannot_listen)?);
        writeln!(
            io::stdout(),
            "Open this in a browser, and end with Ctrl+C:\n  {url}/#token={token}"
        )
        .map_err(failed("cannot write to standard output"))?;
        loop {
            let (stream, _) = listener.accept().await.map_err(&cannot_listen)?;
            let service = TowerToHyperService::new(router.clone());
            tokio::spawn(http1::Builder::new().serve_connection(TokioIo::new(stream), service));
        }
    })
}
