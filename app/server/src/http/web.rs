//! The browser client, which is part of the program. It is public: a token opens a game, not the page.

use axum::{
    Router,
    http::{HeaderName, header},
    response::IntoResponse,
    routing::get,
};
use include_dir::{Dir, DirEntry, include_dir};

static CLIENT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/web/public");
const PAGE: &str = include_str!("../../web/public/index.html");
/// The script that the page has unless it is given another.
pub const GAME_SCRIPT: &str = "client/main.js";

/// The page runs only its own files, talks only to this server, and can turn no text into markup.
const POLICY: &str = "default-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'; require-trusted-types-for 'script'";

fn headers(format: &'static str) -> [(HeaderName, &'static str); 2] {
    [(header::CONTENT_TYPE, format), (header::CONTENT_SECURITY_POLICY, POLICY)]
}

pub fn page(script: &str) -> impl IntoResponse + use<> {
    (headers("text/html; charset=utf-8"), PAGE.replace(GAME_SCRIPT, script))
}

/// All that is under `/client`.
pub fn files<State: Clone + Send + Sync + 'static>() -> Router<State> {
    add(Router::new(), &CLIENT)
}

fn add<State: Clone + Send + Sync + 'static>(
    router: Router<State>,
    folder: &Dir<'static>,
) -> Router<State> {
    folder.entries().iter().fold(router, |router, entry| match entry {
        DirEntry::Dir(inner) => add(router, inner),
        DirEntry::File(file) => {
            let name = file.path().to_string_lossy();
            let format = match name.rsplit('.').next() {
                Some("js") => "text/javascript; charset=utf-8",
                Some("css") => "text/css; charset=utf-8",
                Some("svg") => "image/svg+xml",
                _ => return router,
            };
            let body = file.contents();
            router.route(&format!("/client/{name}"), get(async move || (headers(format), body)))
        }
    })
}
