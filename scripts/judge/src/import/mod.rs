//! From a problem's page to its first run.
//!
//! ```text
//! new       a name             \
//! listen    Companion's JSON    >  Problem -> scaffold -> report
//! topcoder  a statement        /
//! ```

pub mod listen;
pub mod new;
pub mod topcoder;

mod address;
mod name;
mod problem;
mod report;
mod scaffold;
mod template;
