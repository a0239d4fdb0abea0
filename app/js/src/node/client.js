import './platform.js';

export * from '../client.js';
