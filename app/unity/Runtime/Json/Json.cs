using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;

namespace Warfog
{
    /// <summary>
    /// A JSON value that never changes. The usual libraries map objects by reflection and generated
    /// code, which IL2CPP strips or cannot run, so the views are read from this instead.
    /// </summary>
    public sealed class Json
    {
        /// <summary>JSON's null, and what an absent key gives.</summary>
        public static readonly Json Null = new Json(null);

        // Null, bool, long, double, string, Json[] or SortedDictionary<string, Json>.
        private readonly object content;

        internal Json(object content) => this.content = content;

        /// <summary>Whether this is null.</summary>
        public bool IsNull => content == null;

        internal bool IsArray => content is Json[];

        /// <summary>An object's member, or <see cref="Null"/> if there is none.</summary>
        public Json this[string key] =>
            content is SortedDictionary<string, Json> members && members.TryGetValue(key, out var value) ? value : Null;

        /// <summary>Reads JSON text.</summary>
        /// <exception cref="FormatException">With the place and the cause.</exception>
        public static Json Parse(string text) =>
            JsonParser.Parse(text ?? throw new ArgumentNullException(nameof(text)));

        /// <summary>An object without members, to which <see cref="With"/> adds.</summary>
        public static Json Object() => new Json(NewMembers());

        /// <summary>An array with these items.</summary>
        public static Json Array(IEnumerable<Json> items) => new Json(items.Select(item => item ?? Null).ToArray());

        /// <summary>An array with these items.</summary>
        public static Json Array(params Json[] items) => Array((IEnumerable<Json>)items);

        /// <summary>A string, or C#'s null for null.</summary>
        public static implicit operator Json(string text) => text == null ? null : new Json(text);

        /// <summary>A whole number.</summary>
        public static implicit operator Json(long number) => new Json(number);

        /// <summary>True or false.</summary>
        public static implicit operator Json(bool flag) => new Json(flag);

        /// <summary>A copy of this object with one member set, or left out for C#'s null.</summary>
        public Json With(string key, Json value)
        {
            var copy = new SortedDictionary<string, Json>(As<SortedDictionary<string, Json>>("an object"), StringComparer.Ordinal);
            if (value == null) copy.Remove(key);
            else copy[key] = value;
            return new Json(copy);
        }

        /// <summary>The string, or null for JSON's null.</summary>
        /// <exception cref="FormatException">If it is something else, as with each conversion.</exception>
        public string AsString() => IsNull ? null : As<string>("a string");

        /// <summary>The whole number.</summary>
        public long AsInt64() => content is long number ? number : throw Unexpected("a whole number");

        /// <summary>The whole number, which fits into 32 bits.</summary>
        public int AsInt32() => content is long number && number == (int)number ? (int)number : throw Unexpected("a 32-bit whole number");

        /// <summary>The number.</summary>
        public double AsDouble() => content is double real ? real : content is long number ? number : throw Unexpected("a number");

        /// <summary>True or false.</summary>
        public bool AsBoolean() => content is bool flag ? flag : throw Unexpected("true or false");

        /// <summary>The array's items.</summary>
        public IReadOnlyList<Json> AsArray() => As<Json[]>("an array");

        /// <summary>The object's members.</summary>
        public IReadOnlyDictionary<string, Json> AsObject() => As<SortedDictionary<string, Json>>("an object");

        /// <summary>The JSON text, on one line.</summary>
        public override string ToString()
        {
            var text = new StringBuilder();
            Write(text);
            return text.ToString();
        }

        internal static SortedDictionary<string, Json> NewMembers() => new SortedDictionary<string, Json>(StringComparer.Ordinal);

        private T As<T>(string expected) where T : class => content as T ?? throw Unexpected(expected);

        private FormatException Unexpected(string expected)
        {
            var found = ToString();
            return new FormatException($"expected {expected}, found {(found.Length > 60 ? found.Substring(0, 60) + "..." : found)}");
        }

        private void Write(StringBuilder text)
        {
            if (content is bool flag) text.Append(flag ? "true" : "false");
            else if (content is long number) text.Append(number.ToString(CultureInfo.InvariantCulture));
            else if (content is double real) text.Append(real.ToString("R", CultureInfo.InvariantCulture));
            else if (content is string plain) Quote(plain, text);
            else if (content is Json[] items) WriteItems(items, text);
            else if (content is SortedDictionary<string, Json> members) WriteMembers(members, text);
            else text.Append("null");
        }

        private static void WriteItems(Json[] items, StringBuilder text)
        {
            var start = text.Append('[').Length;
            foreach (var item in items) item.Write(text.Length == start ? text : text.Append(','));
            text.Append(']');
        }

        private static void WriteMembers(SortedDictionary<string, Json> members, StringBuilder text)
        {
            var start = text.Append('{').Length;
            foreach (var member in members)
            {
                Quote(member.Key, text.Length == start ? text : text.Append(','));
                member.Value.Write(text.Append(':'));
            }
            text.Append('}');
        }

        private static void Quote(string plain, StringBuilder text)
        {
            text.Append('"');
            foreach (var unit in plain)
            {
                if (unit == '"' || unit == '\\') text.Append('\\').Append(unit);
                else if (unit < ' ') text.Append("\\u").Append(((int)unit).ToString("x4", CultureInfo.InvariantCulture));
                else text.Append(unit);
            }
            text.Append('"');
        }
    }
}
