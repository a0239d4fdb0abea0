using System;
using System.Globalization;
using System.Threading;

namespace Warfog.Tests
{
    internal static class JsonTests
    {
        public static void WhatIsReadIsWrittenBack()
        {
            const string Text = "{\"a\":[0,-9007199254740991,1.5,true,false,null,[],{}],\"b\":\"\\\"\\\\\\u0000é🏰\"}";
            var culture = Thread.CurrentThread.CurrentCulture;
            Thread.CurrentThread.CurrentCulture = new CultureInfo("sv-SE");
            Expect.Equal(Text, Json.Parse("\uFEFF \r\n" + Text.Replace(",", " ,\t") + " ").ToString());
            Thread.CurrentThread.CurrentCulture = culture;
            Expect.Equal("/\b\f\n\r\t🏰", Json.Parse("\"\\/\\b\\f\\n\\r\\t\\ud83c\\uDFF0\"").AsString());
            Expect.Equal(-250.0, Json.Parse("-2.5E+2").AsDouble());
        }

        public static void DamagedTextIsRefusedWithItsPlace()
        {
            var damaged = new[]
            {
                "", "{", "[1,]", "[1 2]", "{\"a\" 1}", "{\"a\":1,}", "{\"a\":1,\"a\":2}", "01", "-", "1.", "1e", "1e999", "nul",
                "\"a", "\"\\", "\"\\x\"", "\"\\u12\"", "\"\n\"", "{} x", new string('[', 100000),
            };
            foreach (var text in damaged) Expect.Throws<FormatException>(() => Json.Parse(text));
            Expect.Equal("not valid JSON at character 5: expected a value", Expect.Throws<FormatException>(() => Json.Parse("[1, ?]")).Message);
        }

        public static void AnAbsentKeyIsNullAndAWrongTypeIsNamed()
        {
            var value = Json.Object().With("big", 1L << 40).With("gone", (string)null).With("none", Json.Null);
            Expect.Equal("{\"big\":1099511627776,\"none\":null}", value.ToString());
            Expect.True(value["absent"]["deeper"].IsNull, "an absent key is null");
            Expect.Equal("expected a 32-bit whole number, found 1099511627776", Expect.Throws<FormatException>(() => value["big"].AsInt32()).Message);
        }
    }
}
