import { language, setLanguage, t } from '../text/words.js';
import { button } from './widgets.js';

/** @import {Tag} from './dom.js' */

/**
 * @param {() => void} changed
 * @returns {Tag}
 */
export function languageSwitch(changed) {
  const other = language() === 'en' ? 'ru' : 'en';
  const change = () => {
    setLanguage(other);
    changed();
  };
  return button(other.toUpperCase(), change, { class: 'square', lang: other, 'aria-label': t('language.other') });
}
