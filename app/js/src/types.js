// There is nothing to run here. It lets index.js pass on the types of types.d.ts.

export {};
