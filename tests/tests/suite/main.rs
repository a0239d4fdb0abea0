//! One test program, since each one more costs a link.

mod binoculars;
mod city;
mod scripts;
