using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace Warfog
{
    /// <summary>How the protocol writes the values that many views share.</summary>
    internal static class Wire
    {
        /// <summary>Refuses half of a surrogate pair, where the default would send another character.</summary>
        public static readonly Encoding Utf8 = new UTF8Encoding(false, true);

        // Each in the order of its enum, whose first value stands for a name that a later engine adds.
        public static readonly string[] Visibilities = { "unexplored", "explored", "observed" };
        public static readonly string[] CellShapes = { "square", "hex_rows", "hex_columns" };
        public static readonly string[] Wraps = { "none", "x", "xy" };
        public static readonly string[] SiteKinds = { "other", "settlement", "castle", "tower", "camp", "resource" };
        public static readonly string[] Knowledges = { "unknown", "own", "sight", "report", "battle", "memory" };
        public static readonly string[] Purposes = { "other", "scout", "attack", "gather", "reinforce", "recon", "patrol", "intercept", "station" };
        public static readonly string[] MarchStates = { "other", "outbound", "holding", "returning", "stationed" };

        public static int IndexIn(this Json json, string[] names) => Math.Max(0, Array.IndexOf(names, json.AsString()));

        public static Json Name(this string[] names, int index) => names[index > 0 && index < names.Length ? index : 0];

        public static IReadOnlyList<T> Each<T>(this Json json, Func<Json, T> read) => json.AsArray().Select(read).ToArray();

        public static IReadOnlyDictionary<string, T> ByName<T>(this Json json, Func<Json, T> read) =>
            json.IsNull ? null : json.AsObject().ToDictionary(member => member.Key, member => read(member.Value));

        public static IReadOnlyDictionary<string, long> Counts(this Json json) => json.ByName(amount => amount.AsInt64());

        public static long? MaybeInt64(this Json json) => json.IsNull ? (long?)null : json.AsInt64();

        public static Json Counts(IEnumerable<KeyValuePair<string, long>> counts) =>
            counts?.Aggregate(Json.Object(), (all, count) => all.With(count.Key, count.Value));

        public static Json Texts(IEnumerable<string> texts) => texts == null ? null : Json.Array(texts.Select(text => (Json)text));
    }
}
