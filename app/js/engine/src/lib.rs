//! What the npm package calls in WebAssembly. Values cross as JSON text or as typed arrays, and
//! `app/js/src` gives them their JavaScript form.

mod built_in;
mod failure;
mod fog_map;
mod game;
mod replay;

use warfog::GameModules;

/// Not from the registry, which wasm leaves empty. Add a module or a bot of your own here.
fn modules() -> GameModules {
    GameModules::standard()
}
