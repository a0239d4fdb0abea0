using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Warfog
{
    /// <summary>Applies the JSON Patches (RFC 6902) that the server sends: add, remove and replace.</summary>
    internal static class JsonPatch
    {
        /// <summary>The result shares all that has not changed with the document.</summary>
        /// <exception cref="FormatException">If the patch does not fit the document.</exception>
        public static Json Apply(Json document, Json patch)
        {
            foreach (var operation in patch.AsArray())
            {
                string op = operation["op"].AsString(), path = operation["path"].AsString();
                var keys = path?.Split('/').Select(key => key.Replace("~1", "/").Replace("~0", "~")).ToArray();
                var isKnown = (op == "add" || op == "remove" || op == "replace") && keys?[0].Length == 0;
                document = (isKnown ? Edit(document, keys, 1, op, operation["value"]) : null)
                    ?? throw new FormatException($"the patch cannot {op} \"{path}\"");
            }
            return document;
        }

        /// <summary>Null if the keys from <paramref name="depth"/> on lead nowhere.</summary>
        private static Json Edit(Json parent, string[] keys, int depth, string op, Json value)
        {
            if (depth == keys.Length) return value;
            string key = keys[depth], change = depth == keys.Length - 1 ? op : "replace";
            if (!parent.IsArray)
            {
                if (change != "add" && !parent.AsObject().ContainsKey(key)) return null;
                var member = Edit(parent[key], keys, depth + 1, op, value);
                return member == null ? null : parent.With(key, change == "remove" ? null : member);
            }
            var items = new List<Json>(parent.AsArray());
            var isIndex = int.TryParse(key, NumberStyles.None, CultureInfo.InvariantCulture, out var index);
            if (!isIndex || index > items.Count - (change == "add" ? 0 : 1)) return null;
            if (change == "add") items.Insert(index, value);
            else if (change == "remove") items.RemoveAt(index);
            else if ((items[index] = Edit(items[index], keys, depth + 1, op, value)) == null) return null;
            return Json.Array(items);
        }
    }
}
