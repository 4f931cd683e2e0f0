//! Starting a problem: Companion JSON or statement -> problem -> scaffold.
