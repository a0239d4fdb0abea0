using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace Warfog.Tests
{
    /// <summary>Runs the examples of docs/embedding.md, which .ci/suites/native makes into the class Manual.</summary>
    internal static class ManualTests
    {
        public static void EveryExampleRunsAndPrintsWhatThePageSays()
        {
            var console = Console.Out;
            using (var server = new Server())
            using (var printed = new StringWriter())
            {
                var inputs = new object[] { File.ReadAllText(Fixture.ScenarioPath), server.Relay.Address, server.IssueToken("red")["token"].AsString() };
                Console.SetOut(printed);
                try
                {
                    foreach (var example in typeof(Manual).GetMethods(BindingFlags.Public | BindingFlags.Static).OrderBy(method => method.Name))
                    {
                        ((Task)example.Invoke(null, inputs)).Wait();
                    }
                }
                finally
                {
                    Console.SetOut(console);
                }
                Expect.True(Manual.Printed.Length > 0, "the page has examples that print");
                Expect.Equal(Manual.Printed, printed.ToString());
            }
        }
    }
}
