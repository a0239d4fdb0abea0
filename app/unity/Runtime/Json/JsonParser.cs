using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;

namespace Warfog
{
    internal sealed class JsonParser
    {
        // Deeper than the engine accepts, and far from the end of a thread's stack.
        private const int Deepest = 200;

        private readonly string text;
        private int place;

        private JsonParser(string text) => this.text = text;

        public static Json Parse(string text)
        {
            var parser = new JsonParser(text);
            parser.Take('\uFEFF');
            var value = parser.Value(0);
            parser.SkipSpace();
            return parser.place == text.Length ? value : throw parser.Expected("the end of the text");
        }

        private Json Value(int depth)
        {
            if (depth > Deepest) throw Expected("less nesting");
            if (TakeToken('{')) return Members(depth);
            if (TakeToken('[')) return Items(depth);
            if (TakeToken('"')) return RestOfString();
            if (TakeWord("true")) return true;
            if (TakeWord("false")) return false;
            return TakeWord("null") ? Json.Null : Number();
        }

        private Json Members(int depth)
        {
            var members = Json.NewMembers();
            if (TakeToken('}')) return new Json(members);
            do
            {
                var key = TakeToken('"') ? RestOfString() : throw Expected("a key");
                if (members.ContainsKey(key)) throw Expected($"\"{key}\" only once");
                members[key] = TakeToken(':') ? Value(depth + 1) : throw Expected("':'");
            }
            while (TakeToken(','));
            return TakeToken('}') ? new Json(members) : throw Expected("',' or '}'");
        }

        private Json Items(int depth)
        {
            var items = new List<Json>();
            if (TakeToken(']')) return Json.Array(items);
            do items.Add(Value(depth + 1));
            while (TakeToken(','));
            return TakeToken(']') ? Json.Array(items) : throw Expected("',' or ']'");
        }

        private string RestOfString()
        {
            var plain = new StringBuilder();
            while (!Take('"'))
            {
                if (place == text.Length || text[place] < ' ') throw Expected("the end of the string");
                plain.Append(Take('\\') ? Escaped() : text[place++]);
            }
            return plain.ToString();
        }

        private char Escaped()
        {
            if (Take('u'))
            {
                var digits = text.Substring(place, Math.Min(4, text.Length - place));
                if (digits.Length < 4 || !int.TryParse(digits, NumberStyles.AllowHexSpecifier, CultureInfo.InvariantCulture, out var unit))
                {
                    throw Expected("four hex digits");
                }
                place += 4;
                return (char)unit;
            }
            var known = place < text.Length ? "\"\\/bfnrt".IndexOf(text[place]) : -1;
            if (known < 0) throw Expected("an escape");
            place++;
            return "\"\\/\b\f\n\r\t"[known];
        }

        private Json Number()
        {
            var start = place;
            Take('-');
            if (!Take('0')) Digits(place == start ? "a value" : "a digit");
            if (Take('.')) Digits("a digit");
            if (Take('e') || Take('E'))
            {
                if (!Take('+')) Take('-');
                Digits("a digit");
            }
            var written = text.Substring(start, place - start);
            if (long.TryParse(written, NumberStyles.AllowLeadingSign, CultureInfo.InvariantCulture, out var whole)) return whole;
            var fits = double.TryParse(written, NumberStyles.Float, CultureInfo.InvariantCulture, out var real) && !double.IsInfinity(real);
            return fits ? new Json(real) : throw Expected("a smaller number");
        }

        private void Digits(string expected)
        {
            var start = place;
            while (place < text.Length && text[place] >= '0' && text[place] <= '9') place++;
            if (place == start) throw Expected(expected);
        }

        private void SkipSpace()
        {
            while (place < text.Length && " \t\r\n".IndexOf(text[place]) >= 0) place++;
        }

        private bool Take(char unit)
        {
            var found = place < text.Length && text[place] == unit;
            if (found) place++;
            return found;
        }

        private bool TakeToken(char unit)
        {
            SkipSpace();
            return Take(unit);
        }

        private bool TakeWord(string word)
        {
            var found = string.CompareOrdinal(text, place, word, 0, word.Length) == 0;
            if (found) place += word.Length;
            return found;
        }

        private FormatException Expected(string what) => new FormatException($"not valid JSON at character {place + 1}: expected {what}");
    }
}
