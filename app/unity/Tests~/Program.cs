using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace Warfog.Tests
{
    /// <summary>Runs each public static method of each class named *Tests. An argument picks by name.</summary>
    internal static class Program
    {
        private static int Main(string[] filter)
        {
            var tests = Assembly.GetExecutingAssembly().GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => filter.All($"{test.DeclaringType.Name}.{test.Name}".Contains))
                .ToArray();
            var failed = tests.Count(test => !Passes(test));
            Console.WriteLine($"{tests.Length - failed} passed, {failed} failed");
            return tests.Length > 0 && failed == 0 ? 0 : 1;
        }

        private static bool Passes(MethodInfo test)
        {
            try
            {
                (test.Invoke(null, null) as Task)?.Wait();
                Console.WriteLine($"ok     {test.DeclaringType.Name}.{test.Name}");
                return true;
            }
            catch (Exception failure)
            {
                Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {failure.InnerException ?? failure}");
                return false;
            }
        }
    }

    internal static class Expect
    {
        public static void True(bool holds, string what)
        {
            if (!holds) throw new Exception($"expected that {what}");
        }

        public static void Equal<T>(T expected, T found) => True(Equals(expected, found), $"{found} is {expected}");

        public static void Items<T>(string expected, IEnumerable<T> found) => Equal(expected, string.Join(" ", found));

        public static T Throws<T>(Action action) where T : Exception
        {
            try
            {
                action();
            }
            catch (Exception thrown) when (thrown is T || (thrown is AggregateException && thrown.InnerException is T))
            {
                return thrown as T ?? (T)thrown.InnerException;
            }
            throw new Exception($"expected a {typeof(T).Name}");
        }

        public static WarfogException Refused(string code, string says, Action action)
        {
            var refusal = Throws<WarfogException>(action);
            True(refusal.Code == code && refusal.Message.Contains(says), $"{refusal.Code} ({refusal.Message}) is {code} ({says})");
            return refusal;
        }
    }
}
