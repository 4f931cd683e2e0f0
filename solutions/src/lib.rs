//! Code that several solutions share.
